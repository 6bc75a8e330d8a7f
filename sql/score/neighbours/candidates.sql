-- One row is a sentence and one of the eight in its window that are closest to it by its key terms alone.
-- A term proposes the latest `limits.most` sentences that have it.
with probes as (
    select
        weighted.slot,
        -- Whole numbers add up to the same in any order, so ties stay ties.
        (weighted.weight * 1024)::integer as weight,
        unnest(range(weighted.reached - least(weighted.df, limits.most) + 1, weighted.reached + 1))::integer as rank
    from weighted
    cross join limits
    where weighted.is_key and weighted.df > 0
),

partial as (
    select
        probes.slot,
        postings.slot as earlier,
        sum(probes.weight::double) as overlap
    from probes
    inner join postings on probes.rank = postings.rank
    group by probes.slot, postings.slot
)

select
    partial.slot,
    unnest(arg_max(
        partial.earlier,
        partial.overlap / sqrt(bags.size) + (partial.slot - partial.earlier) * 1e-10,
        8
    )) as earlier
from partial
inner join bags on partial.earlier = bags.slot
group by partial.slot
