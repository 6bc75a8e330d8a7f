-- One row is a sentence that has a neighbour, with the signals that its score blends. Counts are on a log scale.
with counted as (
    select
        slot,
        sum(weight * support) / sum(weight) as coverage,
        count(*) filter (where is_figure and rank is null and support = 0) as new_figures,
        count(*) filter (where is_figure and df = 0 and support = 0) as unseen_figures,
        count(*) filter (where is_date and df = 0) as unseen_dates,
        count(*) filter (where is_name and df = 0) as unseen_names
    from support
    group by slot
),

dated as (
    select
        close.slot,
        not list_has_all(other.term_keys, own.dates) and not list_has_all(own.term_keys, other.dates) as has_other_date
    from close
    inner join summaries as own on close.slot = own.slot
    inner join summaries as other on close.earlier = other.slot
    where close.rank = 1
)

select
    neighbours.slot,
    neighbours.cosines[1] as cosine,
    -- A sentence that is not close is plainly new, and its cosine is enough to rank it.
    round(coalesce(counted.coverage, neighbours.cosines[1]), 9) as coverage,
    ln(1 + coalesce(counted.new_figures, 0)) as new_figures,
    ln(1 + coalesce(counted.unseen_figures, 0)) as unseen_figures,
    ln(1 + coalesce(counted.unseen_dates, 0)) as unseen_dates,
    ln(1 + coalesce(counted.unseen_names, 0)) as unseen_names,
    coalesce(dated.has_other_date, false)::integer as other_date
from neighbours
left join counted on neighbours.slot = counted.slot
left join dated on neighbours.slot = dated.slot
