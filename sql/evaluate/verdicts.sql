-- One row of `verdicts` is a labelled item's verdict at a threshold: one of `$held`, for which the run's stored scores
-- hold, or one that was `replayed`.
create or replace temporary table verdicts as
with labelled as materialized (
    select
        run,
        topic,
        document,
        sentence,
        position,
        score,
        label
    from store.labelled
    where run = $run
),

held as (
    select unnest($held::double[]) as threshold
)

select
    labelled.*,
    held.threshold,
    labelled.score > held.threshold + 1e-9 as is_novel
from labelled
cross join held
union all
select
    labelled.*,  -- noqa: AM04
    replayed.threshold,
    replayed.is_novel
from replayed
inner join labelled
    on replayed.document = labelled.document and replayed.sentence is not distinct from labelled.sentence;
