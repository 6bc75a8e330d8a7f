-- One row is a term of a wanted sentence, weighted by its prior and by its IDF in the sentence's window.
-- The key terms find the neighbours: the heaviest, which hold half of the vector's squared length, and all rare ones.
with weights as (
    select
        slot,
        term_key,
        reached,
        prior,
        reached - passed as df,
        prior * ln((history_size + 3) / (reached - passed + 0.5)) as weight
    from postings
    where is_wanted
)

select
    *,
    df <= 8
    or sum(weight * weight) over (partition by slot order by weight range unbounded preceding)
    > 0.4999 * sum(weight * weight) over (
        partition by slot order by weight range between unbounded preceding and unbounded following
    ) as is_key
from weights
