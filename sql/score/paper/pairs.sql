-- One row is an item of `block` and an earlier item of its window, with their cosine (equation 1), from $lowest up.
-- `block` has a row for each term of an item, with the same term's postings in the window as lists.
with terms as (
    select
        *,
        slot::bigint << 32 as own
    from block
),

products as (
    select
        -- Grouping by one number is quicker than by two.
        own | unnest(earlier_slots) as pair,
        weight * unnest(earlier_weights) as product
    from terms
)

select
    pair >> 32 as slot,
    pair & 4294967295 as earlier,
    sum(product) as cosine
from products
group by pair
having sum(product) >= $lowest
