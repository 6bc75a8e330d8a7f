-- One row is a reason why a suspected repeat is news, however much of it has been said.
-- A negation, denial or hedge governs the next word or two. Where both sentences have those, both must govern them.
with governed as (
    select
        slot,
        tag = 'hedge' as is_hedge,
        next_term,
        bit_or(case when is_own then 1 else 2 end) as sides,
        min(second_term) filter (where is_own) != min(second_term) filter (where not is_own) as has_moved,
        min(term) filter (where is_own) as own_term
    from aligned
    where tag in ('negation', 'denial', 'hedge') and is_next_shared
    group by slot, is_hedge, next_term
),

negated as (
    select
        governed.slot,
        case when governed.is_hedge then 'hedge' else 'denial' end as reason
    from governed
    inner join comparisons on governed.slot = comparisons.slot
    where
        (governed.sides != 3 or (governed.has_moved and comparisons.kept >= 0.9))
        and (
            least(comparisons.kept, comparisons.reused) >= 0.85
            -- In looser wording, a negation on each side is most often the same one.
            or (not governed.is_hedge and comparisons.kept >= 0.6 and comparisons.own_denials != comparisons.other_denials)
        )
        and coalesce(' ' || governed.own_term || ' ' || governed.next_term || ' ' not in comparisons.said_elsewhere, true)
),

-- Each has its own name in front of the same word.
names as (
    select
        slot,
        list(term) filter (where is_own) as own_names
    from aligned
    where tag = 'name' and not is_shared and is_next_shared
    group by slot, next_term
    having bool_or(is_own) and bool_or(not is_own)
),

renamed as (
    select
        names.slot,
        'subject' as reason
    from names
    inner join comparisons on names.slot = comparisons.slot
    where comparisons.kept >= 0.6 and not list_has_all(comparisons.vouched, names.own_names)
),

reworded as (
    select
        slot,
        case
            when has_unsaid_figure then 'new figure'
            when kept >= 0.6 and list_has_any(reversed_tags, removed_tags) then 'opposite'
            -- A headline has no words to spare: each one that is not in the history is its point.
            when has_unsupported_word and is_headline then 'word'
            when is_headline and not list_has_all(vouched, added_figures) then 'new figure'
            when kept < 0.6 then null
            when drops_figure and reused >= 0.6 and not list_has_all(vouched, added_figures) then 'figure'
            when has_unsaid_denial and other_denials = 0 and reused >= 0.75 then 'denial'
            -- The same words, with just two of them exchanged.
            when
                edit_count = 0 and not changes_voice and len(own_terms) = len(other_terms)
                and array_to_string(
                    list_transform(own_terms, lambda term, place: (term != other_terms[place])::integer), ''
                ) similar to '0*10+10*'
                then 'role'
        end as reason
    from comparisons
),

found as (
    select * from changes
    union all
    select * from negated
    union all
    select * from renamed
    union all
    select * from reworded
)

select
    found.slot,
    found.reason,
    -- The change is all that tells the two sentences apart.
    comparisons.edit_count <= 1 and comparisons.light_edits = 0 and found.reason not in ('word', 'clause', 'hedge')
        as is_certain
from found
inner join comparisons on found.slot = comparisons.slot
where found.reason is not null
