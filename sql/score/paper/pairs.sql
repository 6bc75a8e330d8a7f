-- One row is an item and an earlier item of its window, with their cosine (equation 1), from $lowest up.
-- `shared` has the pairs with terms in common, and in two lists, how often each of the two has those terms.
with cosines as (
    select
        slot,
        rank,
        list_inner_product(counts, earlier_counts) / (length * earlier_length) as cosine
    from shared
    -- This keeps the filter out of the step, where it would work out each cosine a second time.
    offset 0  -- noqa: AM09
)

select *
from cosines
where cosine >= $lowest
