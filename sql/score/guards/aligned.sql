-- One row is a telling word of a suspected repeat (`is_own`) or of its best neighbour, unless the two read alike.
with sides as (
    select
        one.slot,
        one.rank = 0 as is_own,
        one.term_keys,
        one.terms,
        one.tags,
        list_transform(one.term_keys, lambda term_key: list_position(other.term_keys, term_key)) as matches,
        list_select(other.tags, list_transform(matches, lambda place: coalesce(place, 0))) as matched_tags
    from readings as one
    inner join readings as other on one.slot = other.slot and 1 - one.rank = other.rank
    where one.rank <= 1 and one.term_keys != other.term_keys
),

placed as (
    select
        slot,
        is_own,
        generate_subscripts(terms, 1) as place,
        unnest(term_keys) as term_key,
        unnest(terms) as term,
        unnest(tags) as tag,
        unnest(matches) is not null as is_shared,
        unnest(matched_tags) as matched_tag,
        unnest(terms[2:]) as next_term,
        unnest(matches[2:]) is not null as is_next_shared,
        case when unnest(matches[3:]) is not null then unnest(terms[3:]) end as second_term
    from sides
),

unsaid as (
    select
        said.slot,
        said.term_key,
        said.rank is null as is_unsaid,
        coalesce(half_said.is_rounded, false) as is_rounded,
        coalesce(half_said.trust, 0) < 0.7 as is_unsupported
    from said
    semi join sides on said.slot = sides.slot
    left join half_said on said.slot = half_said.slot and said.term_key = half_said.term_key
    where said.trust < 0.75 and said.rank is distinct from 1
)

select
    placed.* exclude (matched_tag),
    -- A name in either sentence is one in both, as a headline may have lost its capitals.
    placed.tag in ('figure', 'date', 'name') or placed.matched_tag is not distinct from 'name' as is_particular,
    coalesce(placed.is_own and unsaid.is_unsaid and not unsaid.is_rounded, false) as is_unsaid,
    coalesce(placed.is_own and unsaid.is_unsupported, false) as is_unsupported,
    coalesce(placed.is_own and unsaid.is_rounded, false) as is_rounded
from placed
left join unsaid on placed.slot = unsaid.slot and placed.term_key = unsaid.term_key
