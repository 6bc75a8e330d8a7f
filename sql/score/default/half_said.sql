-- One row is a term that no neighbour has, but that one of the best two has in part or to more digits.
-- Comparing spellings is slow, so this is done only for sentences that are half covered already.
with vocabulary as (
    select
        term_key,
        any_value(term) as term
    from kinds
    group by term_key
),

covered as (
    select slot
    from said
    group by slot
    having round(sum(weight * trust) / sum(weight), 9) >= 0.5 and count(rank) < count(*)
),

pairs as (
    select close.*
    from close
    semi join covered on close.slot = covered.slot
    where close.rank <= 2 and close.trust >= 0.6
),

nearby as (
    select
        pairs.slot,
        ' ' || string_agg(vocabulary.term, ' ') || ' ' as letters,
        list(try_cast(rtrim(vocabulary.term, '%') as double)) filter (where terms.is_figure) as amounts
    from terms
    inner join pairs on terms.slot = pairs.earlier
    inner join vocabulary on terms.term_key = vocabulary.term_key
    group by pairs.slot
),

unsaid as (
    select
        said.slot,
        said.term_key,
        said.weight,
        said.df,
        said.is_figure,
        vocabulary.term
    from said
    semi join covered on said.slot = covered.slot
    inner join vocabulary on said.term_key = vocabulary.term_key
    where said.rank is null and said.is_date is not true
),

figures as (
    select
        unsaid.*,
        nearby.amounts,
        try_cast(rtrim(unsaid.term, '%') as double) as amount,
        -- The place of the last digit that is not a trailing zero.
        case
            when '.' in unsaid.term then 0.1 ** length(split_part(rtrim(unsaid.term, '%'), '.', 2))
            else 10 ** length(regexp_extract(unsaid.term, '(0*)%?$', 1))
        end as step
    from unsaid
    inner join nearby on unsaid.slot = nearby.slot
    where unsaid.is_figure
),

words_of_figures as (
    select
        sentences.slot,
        unnest(sentences.word_keys) as word_key
    from sentences
    semi join figures on sentences.slot = figures.slot
),

rough as (
    select
        words_of_figures.slot,
        bool_or(kinds.tag = 'about') as is_either_way
    from words_of_figures
    inner join kinds on words_of_figures.word_key = kinds.word_key and kinds.tag in ('about', 'over')
    group by words_of_figures.slot
)

-- "Over 3,700" repeats 3,711, and so does "about 3,700". A bare 3,700 is another figure.
select
    figures.slot,
    figures.term_key,
    figures.weight,
    figures.df,
    true as is_rounded,
    1.0::double as trust
from figures
inner join rough on figures.slot = rough.slot
where
    len(list_filter(
        list_transform(figures.amounts, lambda other: other - figures.amount),
        lambda gap: (gap > 0 and gap < least(figures.step * 0.999, figures.amount * 0.1))
        or (rough.is_either_way and gap != 0 and abs(gap) <= least(figures.step / 2, figures.amount * 0.03))
    )) > 0
union all
-- Part of a word is some evidence: the same Chinese characters cut another way, or the same first four letters.
select
    unsaid.slot,
    unsaid.term_key,
    unsaid.weight,
    unsaid.df,
    false as is_rounded,
    0.7 * case
        when strlen(unsaid.term) = 3 * length(unsaid.term)
            then len(list_filter(split(unsaid.term, ''), lambda piece: piece in nearby.letters)) / length(unsaid.term)
        else (' ' || left(unsaid.term || ' ', 4) in nearby.letters)::integer
    end as trust
from unsaid
inner join nearby on unsaid.slot = nearby.slot
where unsaid.is_figure is not true
