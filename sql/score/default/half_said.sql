-- One row is a term that no neighbour has, but that a trusted one has in part or to more digits.
-- Comparing spellings is slow, so in a crowded window this is done only for sentences that are half covered already.
with covered as (
    select
        slot,
        round(sum(weight * trust) / sum(weight), 9) as share
    from said
    group by slot
    having count(rank) < count(*)
),

pairs as (
    select close.*
    from close
    inner join covered on close.slot = covered.slot
    where close.trust >= 0.6 and (covered.share >= 0.5 or not close.is_crowded)
),

vocabulary as (
    select distinct on (term_key)
        term_key,
        term,
        -- Only a figure starts with a digit or a sign.
        if(ord(term) <= ord('9'), try_cast(rtrim(term, '%') as double), null) as amount
    from kinds
),

nearby as (
    select
        pairs.slot,
        ' ' || string_agg(vocabulary.term, ' ') || ' ' as letters,
        list(vocabulary.amount) filter (where terms.is_figure) as amounts
    from terms
    inner join pairs on terms.slot = pairs.earlier
    inner join vocabulary on terms.term_key = vocabulary.term_key
    group by pairs.slot
),

unsaid as (
    select
        said.*,
        nearby.letters,
        nearby.amounts,
        vocabulary.term,
        vocabulary.amount
    from said
    inner join nearby on said.slot = nearby.slot
    inner join vocabulary on said.term_key = vocabulary.term_key
    where said.rank is null and not said.is_date
),

rough as (
    select
        terms.slot,
        bool_or(kinds.tag = 'about') as is_either_way
    from terms
    inner join kinds on terms.term_key = kinds.term_key and kinds.tag in ('about', 'over')
    where terms.prior < 0.2
    group by terms.slot
),

figures as (
    select
        unsaid.*,
        rough.is_either_way,
        -- The place of the last digit that is not a trailing zero.
        case
            when '.' in unsaid.term then 0.1 ** length(split_part(rtrim(unsaid.term, '%'), '.', 2))
            else 10 ** length(regexp_extract(unsaid.term, '(0*)%?$', 1))
        end as step
    from unsaid
    inner join rough on unsaid.slot = rough.slot
    where unsaid.is_figure
)

-- "Over 3,700" repeats 3,711, and so does "about 3,700". A bare 3,700 is another figure.
select
    slot,
    term_key,
    weight,
    df,
    true as is_rounded,
    1.0::double as trust
from figures
where
    len(list_filter(
        amounts,
        lambda other: (other > amount and other - amount < least(step * 0.999, amount * 0.1))
        or (is_either_way and other != amount and abs(other - amount) <= least(step / 2, amount * 0.03))
    )) > 0
union all
-- Part of a word is evidence too: the same Chinese characters cut another way, or the same first four letters.
select
    slot,
    term_key,
    weight,
    df,
    false as is_rounded,
    case
        when ord(term) >= ord('⺀') then ((left(term, 1) in letters)::integer + (right(term, 1) in letters)::integer) / 2
        else (' ' || left(term || ' ', 4) in letters)::integer
    end as trust
from unsaid
where not is_figure
