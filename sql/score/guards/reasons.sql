-- One row is a suspected repeat that is news however much of it has been said, with the first reason why.
with compared as (
    select
        own.*,
        other.words as other_words,
        other.shared as reused,
        other.text as other_text,
        swaps.swaps,
        sentences.length,
        sentences.history_size,
        close.is_crowded,
        close.is_crowded and (signals.familiarity >= 0.25 or own.figures >= greatest(own.words / 4, 2)) as is_formulaic,
        least(own.shared, other.shared) as likeness,
        len(own.tags) as added,
        len(other.tags) as removed,
        own.tags || other.tags as all_tags,
        -- The kinds of word that have been replaced by their like, or by their opposite.
        list_filter(own.tags, lambda tag: translate(tag, '+-', '-+') in other.tags)  -- noqa: RF02
        || if(likeness >= 0.8, swaps.changed_tags, []) as altered,
        own.runs + other.runs <= 1
        or (own.runs = 1 and other.runs = 1 and own.opening = other.opening and own.closing = other.closing)
            as is_one_edit,
        'figure' in swaps.changed_tags or (swaps.alters_amount and likeness >= 0.8) as swaps_amount,
        (removed > 0 or own.figures >= 4) and not list_has_all(other.placed_figures, own.placed_figures)
            as moves_figure,
        own.denials != other.denials and own.governing_denials != other.governing_denials as turns_denial,
        likeness = 1 and own.words = other.words and own.denied != other.denied as moves_denial,
        turns.slot is not null as turns_particle,
        own.hedges != other.hedges as turns_hedge,
        swaps.exchanges >= 2 and own.is_passive = other.is_passive as swaps_roles,
        other.shared_pairs = 0 as is_scattered
    from sentences
    inner join comparisons as own on sentences.slot = own.slot and own.is_own
    inner join comparisons as other on own.slot = other.slot and not other.is_own
    inner join close on own.slot = close.slot and close.rank = 1
    inner join signals on own.slot = signals.slot
    left join swaps on own.slot = swaps.slot
    left join turns on own.slot = turns.slot
),

judged as materialized (
    select
        slot,
        is_one_edit and greatest(added, removed) <= 2 as is_slight,
        case
            when has_new_figure or swaps_amount or ('figure' in altered and likeness >= 0.6) then 'figure'
            when 'unit' in altered and (is_one_edit or likeness >= 0.8) then 'figure'
            -- The same totals "as of" a later day are the same totals.
            when 'date' in altered and not is_stamped and (is_one_edit or likeness >= 0.8 or is_formulaic) then 'date'
            when moves_denial or (turns_denial and (shared >= 0.6 or added <= 1)) then 'denial'
            when (shared >= 0.6 or is_one_edit) and list_min(altered)[1] in '+-' then 'opposite'
            when swaps_roles and likeness >= 0.9 then 'role'
            when
                'name' in altered and (
                    (is_one_edit and greatest(added, removed) <= 4)
                    or (plain_words <= words / 7 and reused >= if(words > 12, 0.8, 0.6) and added <= 3)
                    or (is_crowded and words <= 12 and other_words <= 16 and shared >= 0.6)
                )
                then 'name'
            when tags = ['name'] and reused = 1 and opening != -2 and closing != -2 then 'name'
            when turns_particle and shared >= 0.75 then 'particle'
            when turns_hedge and likeness >= 0.6 and added + removed <= 2 then 'hedge'
            when reused >= 0.75 and unsaid_words >= if(removed = 0, 2, removed + 3) then 'clause'
            when reused = 1 and closing = -2 and unsaid_words = 1 and has_new_word then 'clause'
            when added + removed = 1 and all_tags[1][1] in '+-' and likeness >= 0.6 then 'direction'
            when added + removed = 1 and swaps = 1 and words = other_words then 'word'
            when
                is_one_edit and added between 1 and 2 and removed between 1 and 2 and tags != ['date']
                -- It is not the same text cut another way, nor a misprint.
                and case
                    when ord(text) >= ord('⺀')  -- The first Chinese character.
                        then text not in (other_text, other_text[:-2]) and text[:-2] != other_text
                    when length(text) between 6 and 30 and length(other_text) <= 30
                        then damerau_levenshtein(text, other_text) > 1 or text[:2] != other_text[:2]
                    else text != other_text
                end
                then 'word'
            -- A headline has no words to spare: each one that is not in the history is its point.
            when has_new_word and words <= 7 and other_words <= 10 and length <= 70 and history_size > 1 then 'headline'
            when is_crowded and length <= 30 and other_words <= 12 and (has_new_word or plain_words > 0) then 'headline'
            -- The figures are old, but here they count something else.
            when
                is_formulaic and (words <= 14 or figures >= 4)
                and (moves_figure or (figures > 0 and added > 0 and tags != ['date']))
                then 'template'
            when is_formulaic and ('figure' in tags or 'name' in altered) then 'template'
            -- A stock phrase, filled in another way.
            when is_crowded and is_one_edit and least(added, removed) >= 3 then 'template'
            -- A few words that lie scattered over a longer sentence are no excerpt of it.
            when words <= 4 and reused <= 0.5 and is_scattered then 'fragment'
        end as reason
    from compared
)

select
    slot,
    reason,
    -- The change is all that tells the two sentences apart.
    is_slight and reason in ('figure', 'date', 'denial', 'opposite', 'role', 'name') as is_certain
from judged
where reason is not null
union all
-- Only one of the two has any but light words.
select
    slot,
    'word' as reason,
    false as is_certain
from comparisons
group by slot
having count(*) = 1
