-- One row is a suspected repeat (`is_own`) or its best neighbour, with how it differs from the other.
with totals as (
    select
        slot,
        is_own,
        count_if(is_telling) as words,
        count_if(is_telling and is_shared) / greatest(words, 1) as shared,
        count_if(is_shared and precedes_shared and closing != -2) as shared_pairs,
        count_if(tag = 'figure') as figures,
        list(hash(opening, term_key)) filter (where tag = 'figure' and is_shared) as placed_figures,
        bool_or(tag = 'passive') as is_passive,
        bool_or(tag = 'stamp') as is_stamped
    from aligned
    group by slot, is_own
),

changes as (
    select
        slot,
        is_own,
        list(tag) as tags,
        string_agg(term, '' order by place) as text,
        count_if(not precedes_changed) as runs,
        arg_min(opening, place) as opening,
        arg_max(closing, place) as closing,
        count_if(tag not in ('name', 'date', 'figure')) as plain_words,
        count_if(is_unsaid and tag not in ('name', 'date')) as unsaid_words,
        bool_or(is_unsupported and tag = 'figure' and term != '1') as has_new_figure,
        bool_or((is_unsupported or tag in ('figure', 'name')) and tag != 'date' and term != '1') as has_new_word
    from aligned
    where is_changed
    group by slot, is_own
),

-- A negation, denial or hedge governs where it stands beside words that both sentences have.
stances as (
    select
        slot,
        is_own,
        tag = 'hedge' as is_hedge,
        precedes_shared or (is_own and precedes_changed and follows_shared) as governs,
        hash(closing, second) as object
    from aligned
    where tag in ('negation', 'denial', 'hedge')
),

stance_counts as (
    select
        slot,
        is_own,
        count_if(not is_hedge) as denials,
        count_if(not is_hedge and governs) as governing_denials,
        count_if(is_hedge and governs) as hedges,
        bit_xor(object) filter (where not is_hedge) as denied
    from stances
    group by slot, is_own
)

select
    totals.*,
    changes.text,
    changes.opening,
    changes.closing,
    changes.plain_words,
    changes.unsaid_words,
    changes.has_new_figure,
    changes.has_new_word,
    stance_counts.denied,
    coalesce(changes.tags, []) as tags,
    coalesce(changes.runs, 0) as runs,
    coalesce(stance_counts.denials, 0) as denials,
    coalesce(stance_counts.governing_denials, 0) as governing_denials,
    coalesce(stance_counts.hedges, 0) as hedges
from totals
left join changes on totals.slot = changes.slot and totals.is_own = changes.is_own
left join stance_counts on totals.slot = stance_counts.slot and totals.is_own = stance_counts.is_own
