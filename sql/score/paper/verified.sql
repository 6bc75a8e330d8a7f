-- One row is a pair of `candidates` whose cosine, over all their terms, does reach $lowest.
with wanted as (
    select
        candidates.slot,
        candidates.earlier,
        history.term_key,
        history.tf / history.length as weight
    from candidates
    inner join history on candidates.earlier = history.slot
)

select
    wanted.slot,
    wanted.earlier,
    sum(wanted.weight * own.tf / own.length) as cosine
from wanted
inner join own on wanted.slot = own.slot and wanted.term_key = own.term_key
group by wanted.slot, wanted.earlier
having sum(wanted.weight * own.tf / own.length) >= $lowest
