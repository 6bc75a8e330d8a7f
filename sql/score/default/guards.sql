-- One row is a reason why a suspected repeat is news, however much of it has been said.
with spelled as (
    select
        edits.*,
        suspects.kept,
        suspects.reused,
        suspects.changes_voice,
        suspects.said_elsewhere,
        array_to_string(edits.added, ' ') as phrase,
        array_to_string(edits.added, '') as new_text,
        array_to_string(edits.removed, '') as old_text,
        edits.added_tags || edits.removed_tags as tags,
        count(*) filter (where edits.is_wording) over (partition by edits.slot) as edit_count
    from edits
    inner join suspects on edits.slot = suspects.slot
),

-- Left out: a rounding, another spelling, and an edit that some other neighbour has made already.
fresh as (
    select *
    from spelled
    where
        not is_rounded
        and new_text != old_text
        and (added = [] or ' ' || trim(opening || ' ' || phrase || ' ' || closing, '^$ ') || ' ' not in said_elsewhere)
        and '^ ' || phrase || ' $' not in said_elsewhere
        and not (
            added != [] and removed != [] and not list_has_any(tags, ['figure', 'date', 'unit'])
            and case
                when strlen(new_text) > length(new_text)
                    then abs(length(new_text) - length(old_text)) <= 1 and (new_text ^@ old_text or old_text ^@ new_text)
                when length(new_text) between 6 and 30 and length(old_text) <= 30 and 'name' not in tags
                    then damerau_levenshtein(new_text, old_text) = 1 and left(new_text, 2) = left(old_text, 2)
                else false
            end
        )
),

edited as (
    select
        slot,
        case
            when not is_wording
                then case
                    when added = [] or removed = [] or (opening = '^' and closing = '$') then null
                    when
                        list_has_any(added_tags, ['figure']) and added_tags = removed_tags and kept >= 0.5
                        and (list_sort(added) != list_sort(removed) or 'name' not in tags)
                        and not (changes_voice and 'name' in tags)
                        then 'figure'
                    when
                        kept >= 0.8 and reused >= 0.8 and not changes_voice and 'name' in added_tags
                        and 'name' in removed_tags
                        and not list_has_all(added, removed) and not list_has_all(removed, added)
                        then 'role'
                end
            when added != [] and removed != []
                then case
                    when 'figure' in added_tags and 'figure' in removed_tags then 'figure'
                    when kept < 0.5 then null
                    when 'unit' in added_tags and 'unit' in removed_tags then 'unit'
                    when 'date' in added_tags and 'date' in removed_tags then 'date'
                    when 'name' in added_tags and 'name' in removed_tags and len(added) <= 4 then 'name'
                    when edit_count <= 2 and len(added) <= 3 and len(removed) <= 3 and added_tags != ['date'] then 'word'
                end
        end as reason,
        is_wording and edit_count <= 2 and reused >= 0.75 as is_verbatim,
        added,
        tags,
        unsaid_tags
    from fresh
),

extended as (
    select
        slot,
        case
            when 'figure' in unsaid_tags then 'added figure'
            when len(list_filter(unsaid_tags, lambda tag: tag != 'date')) >= 2 and len(added) >= 3 then 'added clause'
            when len(tags) = 1 and tags[1][1] in ('+', '-') and unsaid_tags = added[1:0] || tags[1:len(added)] then 'direction'
        end as reason
    from edited
    where is_verbatim
),

-- A negation, denial or hedge governs the next word or two. Where both sentences have those, both must govern them.
governed as (
    select
        slot,
        tag = 'hedge' as is_hedge,
        next_term,
        list_sort(list(distinct second_term) filter (where is_own and second_term is not null)) as own_seconds,
        list_sort(list(distinct second_term) filter (where not is_own and second_term is not null)) as other_seconds,
        bool_or(is_own) as is_own,
        bool_or(not is_own) as is_other,
        any_value(term order by is_own desc, place) as term
    from aligned
    where tag in ('negation', 'denial', 'hedge') and is_next_shared
    group by slot, tag = 'hedge', next_term
),

negated as (
    select
        governed.slot,
        case when governed.is_hedge then 'hedge' else 'denial' end as reason
    from governed
    inner join suspects on governed.slot = suspects.slot
    where
        suspects.kept >= case when governed.is_hedge then 0.85 else 0.6 end
        and (governed.is_own != governed.is_other or (suspects.kept >= 0.9 and governed.own_seconds != governed.other_seconds))
        and not (governed.is_own and ' ' || governed.term || ' ' || governed.next_term || ' ' in suspects.said_elsewhere)
),

reworded as (
    select
        slot,
        case
            when kept >= 0.6 and reused >= 0.6 and list_has_any(unsaid_tags, ['negation', 'denial'])
                and not list_has_any(removed_tags, ['negation', 'denial']) then 'loose denial'
            when kept >= 0.5 and list_has_any(
                list_transform(list_filter(added_tags, lambda tag: tag[1] in ('+', '-')), lambda tag: translate(tag, '+-', '-+')),
                list_filter(removed_tags, lambda tag: tag not in added_tags)
            ) then 'opposite'
            when kept >= 0.6 and 'figure' in unsaid_tags and 'figure' in removed_tags then 'loose figure'
            when
                kept = 1 and not changes_voice and len(own_terms) = len(other_terms)
                and regexp_full_match(array_to_string(
                    list_transform(own_terms, lambda term, place: (term != other_terms[place])::integer), ''
                ), '0*10+10*')
                then 'swap'
        end as reason
    from suspects
),

reasons as (
    select slot, reason from edited
    union all
    from extended
    union all
    from negated
    union all
    from reworded
)

select distinct * from reasons
where reason is not null
