-- One row is a suspected repeat that has one word where its best neighbour has another, between the same two words.
-- This sees what the bags of words hide: words that changed places, and a change to a word that also stands elsewhere.
with one_sided as (
    select
        slot,
        opening,
        closing,
        term_key,
        min(is_own) as is_added,
        min(tag) as tag,
        min(is_shared) as is_shared,
        min(is_changed) as is_changed
    from aligned
    where is_telling
    group by slot, opening, closing, term_key
    having count_if(is_own) in (0, count(*))
)

select
    own.slot,
    count(*) as swaps,
    count_if(own.is_shared and other.is_shared) as exchanges,
    -- Both words are figures, or names, or the two ends of a scale.
    list(own.tag) filter (where own.tag = translate(other.tag, '+-', '-+') and own.is_changed) as changed_tags,
    bool_or(own.tag = translate(other.tag, '+-', '-+') and (own.tag = 'figure' or own.tag[1] in '+-')) as alters_amount
from one_sided as own
inner join one_sided as other on own.slot = other.slot and own.opening = other.opening and own.closing = other.closing
where own.is_added and not other.is_added and (own.is_shared or own.is_changed)
group by own.slot
