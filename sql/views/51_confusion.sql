-- One row counts a run's verdicts on a topic at a threshold. A null threshold is the baseline: everything is novel.
create or replace view store.confusion as
with labelled as materialized (
    select * from store.labelled
),

-- The stored scores give the verdicts at these thresholds, and `store.sweeps` gives them at any other.
held as (
    select
        run,
        unnest([threshold, null]) as threshold
    from store.runs
    union
    select
        runs.run,
        grids.threshold
    from store.runs as runs
    inner join store.grids as grids on runs.level = grids.level
    where grids.threshold between runs.lowest_threshold and runs.highest_threshold
),

verdicts as (
    select
        labelled.run,
        labelled.topic,
        held.threshold,
        labelled.label,
        coalesce(labelled.score > held.threshold + 1e-9, true) as is_novel
    from labelled
    inner join held on labelled.run = held.run
    union all
    select
        labelled.run,
        labelled.topic,
        sweeps.threshold,
        labelled.label,
        sweeps.is_novel
    from store.sweeps as sweeps
    anti join held on sweeps.run = held.run and sweeps.threshold = held.threshold
    inner join labelled
        on
            sweeps.run = labelled.run
            and sweeps.document = labelled.document
            and sweeps.sentence is not distinct from labelled.sentence
),

counted as (
    select
        run,
        topic,
        threshold,
        count(*) filter (label) as novel,
        count(*) filter (not label) as redundant,
        count(*) filter (label and not is_novel) as lost,
        count(*) filter (not label and is_novel) as missed,
        sum(count(*)) over (partition by run, threshold) as judged
    from verdicts
    group by run, topic, threshold
)

select * exclude (judged)
from counted
-- A sweep that new items or labels have outgrown would pass for the whole.
qualify judged = max(judged) over (partition by run);
