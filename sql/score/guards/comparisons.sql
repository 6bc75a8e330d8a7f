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
        list(term) filter (where is_own and not is_shared and not is_rounded and tag = 'figure') as added_figures,
        bool_or(not is_own and not is_shared and tag = 'figure') as drops_figure,
        bool_or(is_unsupported and tag != 'date' and term != '1') as has_unsupported_word,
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

-- Another neighbour vouches for a name or a figure only if one of the two sentences holds most of the other.
-- Otherwise any report could be pieced together from others that were written to the same template.
elsewhere as (
    select
        other.slot,
        string_agg('^ ' || array_to_string(other.terms, ' ') || ' $', ' ') as wording,
        flatten(list(other.terms) filter (
            where len(list_intersect(own.term_keys, other.term_keys))
            > 0.8 * least(list_unique(own.term_keys), list_unique(other.term_keys))
        )) as vouched
    from readings as other
    inner join readings as own on other.slot = own.slot and own.rank = 0
    where other.rank > 1
    group by other.slot
)

select
    counted.*,
    len(own.terms) <= 7 and sentences.length <= 70 and sentences.history_size > 1 as is_headline,
    own.terms as own_terms,
    other.terms as other_terms,
    own.is_passive != other.is_passive as changes_voice,
    2 * list_unique(own.light_keys || other.light_keys) - list_unique(own.light_keys) - list_unique(other.light_keys)
        as light_edits,
    coalesce(sizes.edit_count, 0) as edit_count,
    coalesce(elsewhere.vouched, []) as vouched,
    coalesce(elsewhere.wording, '') as said_elsewhere
from sentences
inner join counted on sentences.slot = counted.slot
inner join readings as own on counted.slot = own.slot and own.rank = 0
inner join readings as other on counted.slot = other.slot and other.rank = 1
left join sizes on counted.slot = sizes.slot
left join elsewhere on counted.slot = elsewhere.slot
