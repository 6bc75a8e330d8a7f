-- One row is a sentence with its five closest candidates, closest first, and their cosines.
-- The cosine is between the sentence's weighted vector and the earlier sentence's binary one.
-- `candidates` has the terms that the two share as their `weights` in the one and their `ones` in the other.
with cosines as (
    select
        candidates.slot,
        candidates.earlier,
        round(list_inner_product(candidates.weights, candidates.ones) / sqrt(lengths.squared * candidates.size), 9)
            as cosine
    from candidates
    inner join lengths on candidates.slot = lengths.slot
)

select
    slot,
    arg_max(earlier, cosine + (slot - earlier) * 1e-15, 5) as earlier,
    max(cosine, 5) as cosines
from cosines
group by slot
