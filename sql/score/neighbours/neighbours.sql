-- One row is a sentence with its five closest candidates, closest first, and their cosines.
-- The cosine is between the sentence's weighted vector and the earlier sentence's binary one.
with probes as (
    select
        candidates.slot,
        candidates.earlier,
        weighted.term_key,
        weighted.weight
    from weighted
    inner join candidates on weighted.slot = candidates.slot
    where weighted.df > 0
),

products as (
    select
        probes.slot,
        probes.earlier,
        sum(probes.weight) as product
    from probes
    semi join terms on probes.earlier = terms.slot and probes.term_key = terms.term_key
    group by probes.slot, probes.earlier
),

lengths as (
    select
        slot,
        sum(weight * weight) as squared
    from weighted
    group by slot
),

cosines as (
    select
        products.slot,
        products.earlier,
        round(products.product / sqrt(lengths.squared * bags.size), 9) as cosine
    from products
    inner join lengths on products.slot = lengths.slot
    inner join bags on products.earlier = bags.slot
)

select
    slot,
    arg_max(earlier, cosine + (slot - earlier) * 1e-15, 5) as earlier,
    max(cosine, 5) as cosines
from cosines
group by slot
