-- One row is a term of an item, weighted by its raw frequency and scaled so that the item's vector has length 1.
-- Rows keep the order of `items` and of their `counts`.
with measured as (
    select
        counts,
        sqrt(list_inner_product(counts, counts)) as length
    from items
)

select unnest(counts) / length as weight
from measured
