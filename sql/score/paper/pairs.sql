-- One row is an item of `block` and an earlier item of its window, with their cosine (equation 1), from $lowest up.
-- `block` has a row for each term of an item, with the same term's postings in the window as lists.
with products as (
    select
        shift + unnest(earlier_ranks) as cell,
        weight * unnest(earlier_weights) as product
    from block
)

select
    -- The pair's number. A remainder tells DuckDB how few there are, so that it can sum in an array.
    if($in_array, cell % $cells::uinteger, cell) as number,
    sum(product) as cosine
from products
group by number
having sum(product) >= $lowest
