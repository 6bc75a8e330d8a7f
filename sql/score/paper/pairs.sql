-- One row is an item of `block` and an earlier item of its window, with their cosine (equation 1), from $lowest up.
-- `block` has a row for each term of an item, with the same term's postings in the window as lists.
with products as (
    select
        -- The pair's number. The remainder also tells DuckDB how few there are, so that it can sum in an array.
        (shift + unnest(earlier_ranks)) % $cells::uinteger as cell,
        weight * unnest(earlier_weights) as product
    from block
)

select
    cell,
    sum(product) as cosine
from products
group by cell
having sum(product) >= $lowest
