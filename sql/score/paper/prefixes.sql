-- One row is one of an item's rarest terms: all but the commonest, which together could not give a cosine of $cosine.
-- `rest` is the length of the vector from this term on, and `beyond` its length after this term.
with frequencies as (
    select
        term_key,
        count(*) as df
    from vectors
    group by term_key
),

measured as (
    select
        vectors.*,
        sqrt(sum(vectors.weight * vectors.weight) over (
            partition by vectors.slot order by frequencies.df desc, vectors.term_key
            rows unbounded preceding
        )) as rest
    from vectors
    inner join frequencies on vectors.term_key = frequencies.term_key
)

select
    *,
    sqrt(greatest(rest * rest - weight * weight, 0)) as beyond
from measured
where rest >= $cosine
order by slot
