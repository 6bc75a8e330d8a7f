-- One row is a word of a suspected repeat (`is_own`) or of its best neighbour, with the words around it:
-- `opening` before it, `closing` and `second` after it, each -2 beyond the sentence's ends.
-- Light words are left out, so that "said" for "announced" is no change.
with known as (
    select
        said.slot,
        said.term_key,
        said.rank,
        -- In a crowded window the parts of a join count only if the best neighbour is one of them.
        said.is_vouched and (suspects.is_whole or not suspects.is_crowded) as is_vouched,
        half_said.is_rounded,
        coalesce(half_said.trust, said.trust) as trust
    from said
    inner join suspects on said.slot = suspects.slot and suspects.is_own
    left join half_said on said.slot = half_said.slot and said.term_key = half_said.term_key
),

marked as (
    select
        tokens.slot,
        tokens.is_own,
        tokens.place,
        kinds.term_key,
        kinds.term,
        kinds.tag,
        kinds.is_telling,
        -- Figures all look alike from next door, so that one change does not hide another.
        if(kinds.tag = 'figure', -1, kinds.term_key) as outline,
        known.rank is not distinct from 1 or not kinds.is_telling as is_shared,
        -- Neither the best neighbour has it, nor one of which the sentence is a join.
        not is_shared and not coalesce(known.is_vouched or known.is_rounded, false) as is_changed,
        tokens.is_own and is_changed and known.rank is null as is_unsaid,
        tokens.is_own and is_changed and known.trust <= 0.5 as is_unsupported
    from tokens
    inner join kinds on tokens.word_key = kinds.word_key and kinds.tag not in ('light', 'about', 'over', 'particle')
    left join known on tokens.slot = known.slot and kinds.term_key = known.term_key
)

select
    * exclude (outline),
    lag(outline, 1, -2) over sentence as opening,
    lead(outline, 1, -2) over sentence as closing,
    lead(outline, 2, -2) over sentence as second,
    lag(is_shared, 1, true) over sentence as follows_shared,
    lead(is_shared, 1, true) over sentence as precedes_shared,
    lead(is_changed, 1, false) over sentence as precedes_changed
from marked
window sentence as (partition by slot, is_own order by place)
