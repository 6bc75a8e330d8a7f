-- One row is an item of `block` and an earlier item whose cosine with it may reach $lowest. None that does is missed.
-- `block` holds the items' prefixes, each term with its postings in the earlier items' prefixes.
-- Both bounds are by Cauchy-Schwarz: what two items share is at most the product of its lengths in each.
with shared as (
    select
        slot,
        weight,
        rest,
        signature,
        step,
        unnest(earlier_slots) as earlier,
        unnest(earlier_weights) as its_weight,
        unnest(earlier_rests) as its_rest,
        unnest(earlier_signatures) as its_signature,
        unnest(earlier_steps) as its_step
    from block
)

select
    slot,
    earlier
from shared
where
    -- The terms that this leaves out, like those outside the prefixes, add less than $skipped to a cosine in all.
    rest * its_rest >= $skipped
    -- A bit that only one signature has is a term that only one item has.
    and (1 - bit_count(signature & ~its_signature) * step) * (1 - bit_count(its_signature & ~signature) * its_step)
    >= $lowest * $lowest
group by slot, earlier
having
    -- What they share so far, and the most that the terms after the last of those could add.
    sum(weight * its_weight) + least(
        $skipped, sqrt(min(abs((rest * rest - weight * weight) * (its_rest * its_rest - its_weight * its_weight))))
    ) >= $lowest
