-- One row is a term of a sentence. Rows are ranked by term and then by slot, so that the rows with the same term in
-- a sentence's window have the ranks from `passed` + 1 to `reached`.
with placed as (
    select
        terms.*,
        sentences.history_size,
        sentences.is_wanted and twins.slot is null as is_wanted,
        (terms.term_key::bigint << 30) + sentences.first as window_start,
        (terms.term_key::bigint << 30) + sentences.stop as window_stop,
        -- A sentence that is no part of history sorts after all that are, where no window counts it.
        (terms.term_key::bigint << 30) + terms.slot + ((not sentences.is_member)::bigint << 61) as place
    from terms
    inner join sentences on terms.slot = sentences.slot
    left join twins on terms.slot = twins.slot
)

select
    slot,
    term_key,
    prior,
    is_wanted,
    history_size,
    count(*) over (order by place rows unbounded preceding)::integer as rank,
    count(*) over (order by place range between unbounded preceding and (place - window_start + 1) preceding)::integer
        as passed,
    count(*) over (order by place range between unbounded preceding and (place - window_stop + 1) preceding)::integer
        as reached
from placed
