-- One row is one of an item's rarest terms: all but the commonest, which together could not give a cosine of $skipped.
-- `rest` is the length of the vector from this term on. `signature` has a bit set for each term of the whole item,
-- and `step` is the least that any of them adds to its squared length.
with vectors as (
    select
        slot,
        term_key,
        df,
        tf / length as weight
    from counted
),

measured as (
    select
        slot,
        term_key,
        weight,
        sqrt(sum(weight * weight) over (
            partition by slot order by df desc, term_key asc
            rows unbounded preceding
        )) as rest
    from vectors
),

items as (
    select
        slot,
        bit_or(1::ubigint << (hash(term_key) & 63)) as signature,
        min(weight * weight) as step
    from vectors
    group by slot
)

select
    measured.*,
    items.signature,
    items.step
from measured
inner join items on measured.slot = items.slot
where measured.rest >= $skipped
order by measured.slot
