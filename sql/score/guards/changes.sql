-- One row is an edit with the kind of news that it brings, if any.
with spelled as (
    select
        edits.*,
        comparisons.* exclude (slot, removed_tags),
        array_to_string(edits.added, ' ') as phrase,
        array_to_string(edits.added, '') as new_text,
        array_to_string(edits.removed, '') as old_text,
        len(list_filter(edits.unsaid_tags, lambda tag: tag not in ('date', 'name'))) as plain_unsaid,
        edits.added_tags || edits.removed_tags as tags,
        len(edits.added) > 0 and len(edits.removed) > 0 as is_swap
    from edits
    inner join comparisons on edits.slot = comparisons.slot
    -- In looser wording, edits are too many to mean anything one by one.
    where
        (comparisons.kept >= 0.5 or comparisons.reused >= 0.75) and comparisons.edit_count <= 6 and not edits.is_rounded
),

-- Left out: an edit that another neighbour has made already, the same text cut another way, and a misprint.
fresh as (
    select *
    from spelled
    where
        (
            phrase = ''
            or (list_has_any(added_tags, ['figure', 'date', 'name']) and not list_has_all(vouched, added))
            or ' ' || trim(opening || ' ' || phrase || ' ' || closing, '^$ ') || ' ' not in said_elsewhere
        )
        and '^ ' || phrase || ' $' not in said_elsewhere
        and case
            when not is_swap or list_has_any(tags, ['figure', 'date', 'unit', 'negation', 'denial']) then true
            when strlen(new_text) > length(new_text)
                then abs(length(new_text) - length(old_text)) > 1 or not (new_text ^@ old_text or old_text ^@ new_text)
            when length(new_text) between 6 and 30 and length(old_text) <= 30 and 'name' not in tags
                then damerau_levenshtein(new_text, old_text) > 1 or left(new_text, 2) != left(old_text, 2)
            else new_text != old_text
        end
)

select
    slot,
    case
        when not is_wording then case
            when 'name' not in tags and added_tags = removed_tags and edit_count <= 3 then 'figure'
            when changes_voice or list_has_all(added, removed) or list_has_all(removed, added) then null
            when 'figure' in tags and added_tags = removed_tags and edit_count <= 3 then 'figure'
            when
                least(kept, reused) >= 0.8 and edit_count <= 1 and list_distinct(tags) = ['name']
                and list_has_any(added, other_terms)
                then 'role'
        end
        when 'figure' in added_tags and 'figure' in removed_tags and edit_count <= 3 then 'figure'
        when 'unit' in added_tags and 'unit' in removed_tags then 'figure'
        when 'date' in added_tags and 'date' in removed_tags then 'date'
        when
            'name' in added_tags and 'name' in removed_tags and greatest(len(added), len(removed)) <= 4
            and (
                (edit_count = 1 and light_edits <= 1)
                or (edit_count <= 3 and kept >= 0.7 and list_distinct(tags) = ['name'])
            )
            then 'name'
        when reused >= 0.75 and edit_count <= 3 and not is_swap and plain_unsaid >= 3 then 'clause'
        when edit_count > 1 then null
        when is_swap and light_edits <= 1 and greatest(len(added), len(removed)) <= 2 and added_tags != ['date'] then 'word'
        when reused < 0.75 then null
        when plain_unsaid >= 2 and (len(added) >= 3 or not is_swap) then 'clause'
        when len(tags) = 1 and tags[1][1] in '+-' and len(unsaid_tags) = len(added) then 'direction'
    end as reason
from fresh
