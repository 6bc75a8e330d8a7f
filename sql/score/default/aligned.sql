-- One row is a telling word of a suspected repeat (`is_own`) or of its best neighbour, in order.
-- Light words are left out, so that "said" for "announced" does not disturb the alignment.
with pairs as (
    select
        close.slot,
        close.earlier
    from close
    semi join blend on close.slot = blend.slot and blend.score < 0.8
    where close.rank = 1
),

sides as (
    select
        slot,
        unnest([true, false]) as is_own,
        unnest([slot, earlier]) as sentence
    from pairs
),

telling as (
    select
        sides.slot,
        sides.is_own,
        tokens.place,
        tokens.term_key,
        tokens.term,
        tokens.tag,
        bool_or(sides.is_own) over same_term and bool_or(not sides.is_own) over same_term as is_shared,
        bool_or(tokens.tag in ('figure', 'date', 'name')) over same_term as is_particular
    from tokens
    inner join sides on tokens.slot = sides.sentence
    where tokens.is_telling
    window same_term as (partition by sides.slot, tokens.term_key)
)

select
    telling.*,
    lead(telling.term) over reading as next_term,
    lead(telling.is_shared) over reading as is_next_shared,
    case when lead(telling.is_shared, 2) over reading then lead(telling.term, 2) over reading end as second_term,
    telling.is_own and support.rank is null and support.support < 1 as is_unsaid,
    telling.is_own and support.rank is null and support.support = 1 as is_rounded
from telling
left join support on telling.slot = support.slot and telling.term_key = support.term_key
window reading as (partition by telling.slot, telling.is_own order by telling.place)
