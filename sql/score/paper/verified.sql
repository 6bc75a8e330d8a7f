-- One row is a pair of `candidates` whose cosine, over all their terms, does reach $lowest.
with wanted as (
    select
        candidates.slot,
        candidates.earlier,
        history.term_key,
        history.weight
    from candidates
    inner join history on candidates.earlier = history.slot
)

select
    wanted.slot,
    wanted.earlier,
    sum(wanted.weight * block.weight) as cosine
from wanted
inner join block on wanted.slot = block.slot and wanted.term_key = block.term_key
group by wanted.slot, wanted.earlier
having sum(wanted.weight * block.weight) >= $lowest
