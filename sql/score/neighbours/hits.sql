-- One row is a term that a sentence shares with one of its candidates.
with probes as (
    select
        candidates.slot,
        candidates.earlier,
        weighted.term_key,
        weighted.weight
    from weighted
    inner join candidates on weighted.slot = candidates.slot
    where weighted.df > 0
)

select probes.*
from probes
semi join terms on probes.earlier = terms.slot and probes.term_key = terms.term_key
