-- One row is a suspected repeat, compared as a whole with its best neighbour.
with counted as (
    select
        slot,
        -- The share of its own words that the neighbour has, and the other way round.
        avg(is_shared::integer) filter (where is_own) as kept,
        avg(is_shared::integer) filter (where not is_own) as reused,
        count(*) filter (where is_own and tag in ('negation', 'denial')) as own_denials,
        count(*) filter (where not is_own and tag in ('negation', 'denial')) as other_denials,
        -- "One" is as often an article as a count.
        bool_or(is_unsaid and tag = 'figure' and term != '1') as has_unsaid_figure,
        bool_or(is_unsaid and tag in ('negation', 'denial')) as has_unsaid_denial,
        list(translate(tag, '+-', '-+')) filter (where is_own and not is_shared and tag[1] in '+-') as reversed_tags,
        list(tag) filter (where not is_own and not is_shared and tag[1] in '+-') as removed_tags
    from aligned
    group by slot
),

sizes as (
    select
        slot,
        count(*) as edit_count
    from edits
    where is_wording
    group by slot
),

elsewhere as (
    select
        slot,
        string_agg('^ ' || array_to_string(terms, ' ') || ' $', ' ') as wording
    from readings
    where rank > 1
    group by slot
)

select
    counted.*,
    own.terms as own_terms,
    other.terms as other_terms,
    own.is_passive != other.is_passive as changes_voice,
    2 * list_unique(own.light_keys || other.light_keys) - list_unique(own.light_keys) - list_unique(other.light_keys)
        as light_edits,
    coalesce(sizes.edit_count, 0) as edit_count,
    coalesce(elsewhere.wording, '') as said_elsewhere
from counted
inner join readings as own on counted.slot = own.slot and own.rank = 0
inner join readings as other on counted.slot = other.slot and other.rank = 1
left join sizes on counted.slot = sizes.slot
left join elsewhere on counted.slot = elsewhere.slot
