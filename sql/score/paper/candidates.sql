-- One row is an item of `block` and an earlier item whose cosine with it may reach $lowest. None that does is missed.
-- `block` holds the items' prefixes, each term with its postings in the earlier items' prefixes.
-- By Cauchy-Schwarz, the terms that two items share from some term on add at most the product of their `rest` there.
with shared as (
    select
        slot,
        unnest(earlier_slots) as earlier,
        weight * unnest(earlier_weights) as product,
        rest * unnest(earlier_rests) as most_from_here,
        beyond * unnest(earlier_beyonds) as most_beyond
    from block
)

select
    slot,
    earlier
from shared
where most_from_here >= $lowest
group by slot, earlier
having sum(product) + min(most_beyond) >= $lowest
