-- One row is one of an item's rarest terms: all but the commonest, which together could not give a cosine of $lowest.
-- `rest` is the length of the vector from this term on, and `beyond` its length after this term.
with measured as (
    select
        slot,
        term_key,
        weight,
        sqrt(sum(weight * weight) over (
            partition by slot order by df desc, term_key asc
            rows unbounded preceding
        )) as rest
    from vectors
)

select
    *,
    sqrt(greatest(rest * rest - weight * weight, 0)) as beyond
from measured
where rest >= $lowest
order by slot
