-- One row is a run. Its scores hold for thresholds from `lowest_threshold` to `highest_threshold`.
-- `unscored` counts the documents that wait for `nmsql score`.
create or replace view runs as
with counts as (
    select
        scores.run,
        count(*) as items,
        count(*) filter (scores.score > runs.threshold + 1e-9) as novel
    from store.scores as scores
    inner join store.runs as runs on scores.run = runs.run
    group by scores.run
),

waiting as (
    select
        run,
        sum(size - scored)::bigint as unscored
    from store.backlog
    group by run
)

select
    runs.run,
    runs.profile,
    runs.level,
    runs.history,
    runs.window_size,
    runs.within_seconds,
    runs.threshold,
    runs.lowest_threshold,
    runs.highest_threshold,
    coalesce(counts.items, 0) as items,
    coalesce(counts.novel, 0) as novel,
    coalesce(waiting.unscored, 0) as unscored
from store.runs as runs
left join counts on runs.run = counts.run
left join waiting on runs.run = waiting.run;
