-- One row is a sentence and one of the eight in its window that are closest to it by its key terms alone.
with partial as (
    select
        slot,
        earlier,
        sum(weight::double) / sqrt(max(size)) as overlap
    from proposals
    group by slot, earlier
)

select
    slot,
    unnest(arg_max(earlier, overlap + (slot - earlier) * 1e-10, 8)) as earlier
from partial
group by slot
