-- One row is an item of `block` and an earlier item whose cosine with it may reach $cosine. None that does is missed.
-- By Cauchy-Schwarz, the terms that two items share from some term on add at most the product of their `rest` there.
with candidates as (
    select
        block_prefixes.slot,
        history_prefixes.slot as earlier
    from history_prefixes
    inner join block_prefixes
        on
            history_prefixes.term_key = block_prefixes.term_key
            and history_prefixes.slot < block_prefixes.slot
            and history_prefixes.slot >= block_prefixes.first
            and history_prefixes.rest >= $cosine / block_prefixes.rest
    group by block_prefixes.slot, history_prefixes.slot
    having
        sum(block_prefixes.weight * history_prefixes.weight) + min(block_prefixes.beyond * history_prefixes.beyond)
        >= $cosine
),

wanted as (
    select
        candidates.slot,
        candidates.earlier,
        block.term_key,
        block.weight
    from candidates
    inner join block on candidates.slot = block.slot
)

select
    wanted.slot,
    wanted.earlier,
    sum(wanted.weight * history.weight) as cosine
from history
inner join wanted on history.slot = wanted.earlier and history.term_key = wanted.term_key
group by wanted.slot, wanted.earlier
