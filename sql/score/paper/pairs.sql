-- One row is an item of `block` and an earlier item of its window, with their cosine (equation 1), from $lowest up.
-- `block` has a row for each term of an item, with the same term's postings in the window as lists.
with products as (
    select
        slot,
        unnest(earlier_slots) as earlier,
        weight * unnest(earlier_weights) as product
    from block
)

select
    slot,
    earlier,
    sum(product) as cosine
from products
group by slot, earlier
having sum(product) >= $lowest
