-- One row is a term of a close sentence. `trust` is that of the closest neighbour to have it, and `rank` its rank.
with shared as (
    select
        hits.slot,
        hits.term_key,
        max(close.trust) as trust,
        min(close.rank) as rank,
        bool_or(close.is_whole) as is_vouched
    from hits
    inner join close on hits.slot = close.slot and hits.earlier = close.earlier
    group by hits.slot, hits.term_key
)

select
    weighted.slot,
    weighted.term_key,
    weighted.prior,
    weighted.weight,
    weighted.df,
    shared.rank,
    weighted.is_figure,
    weighted.is_date,
    weighted.is_name,
    coalesce(shared.trust, 0) as trust,
    coalesce(shared.is_vouched, false) as is_vouched
from weighted
semi join close on weighted.slot = close.slot
left join shared on weighted.slot = shared.slot and weighted.term_key = shared.term_key
