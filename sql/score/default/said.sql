-- One row is a term of a close sentence. `trust` is that of the closest neighbour to have it, and `rank` its rank.
-- `hits` has a row of `close` for each term that the two sentences share, with that term's `number`.
with shared as (
    select
        number,
        max(trust) as trust,
        min(rank) as rank,
        bool_or(is_whole) as is_vouched
    from hits
    group by number
)

select
    own_terms.slot,
    own_terms.term_key,
    own_terms.prior,
    own_terms.weight,
    own_terms.df,
    own_terms.is_figure,
    own_terms.is_date,
    own_terms.is_name,
    shared.rank,
    coalesce(shared.trust, 0) as trust,
    coalesce(shared.is_vouched, false) as is_vouched
from own_terms
left join shared on own_terms.number = shared.number
