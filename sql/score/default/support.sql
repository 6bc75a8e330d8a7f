-- One row is a term of a close sentence. `support` is how far its neighbours have said it, from 0 to 1.
with own as (
    select
        tokens.slot,
        tokens.term_key,
        any_value(tokens.term) as term,
        bool_or(tokens.tag = 'figure') as is_figure,
        bool_or(tokens.tag = 'date') as is_date,
        bool_or(tokens.tag = 'name') as is_name
    from tokens
    semi join close on tokens.slot = close.slot
    group by tokens.slot, tokens.term_key
),

shared as (
    select
        own.slot,
        own.term_key,
        max(close.trust) as trust,
        min(close.rank) as rank
    from own
    inner join close on own.slot = close.slot
    semi join terms on close.earlier = terms.slot and own.term_key = terms.term_key
    group by own.slot, own.term_key
),

nearby as (
    select
        close.slot,
        string_agg(summaries.letters, '') as letters,
        flatten(list(summaries.figures)) as figures
    from close
    inner join summaries on close.earlier = summaries.slot
    where close.trust >= 0.8
    group by close.slot
),

sized as (
    select
        own.*,
        shared.trust,
        shared.rank,
        case when own.is_figure then try_cast(rtrim(own.term, '%') as double) end as amount,
        -- The place of a figure's last digit that is not a trailing zero.
        case
            when not own.is_figure then null
            when '.' in own.term then 0.1 ** length(split_part(rtrim(own.term, '%'), '.', 2))
            else 10 ** length(regexp_extract(own.term, '(0*)%?$', 1))
        end as step
    from own
    left join shared on own.slot = shared.slot and own.term_key = shared.term_key
)

select
    sized.slot,
    sized.term_key,
    sized.is_figure,
    sized.is_date,
    sized.is_name,
    sized.rank,
    weighted.weight,
    weighted.df,
    case
        when sized.trust = 1 then 1
        -- "Over 3,700" repeats 3,711, and so does "about 3,700". A bare 3,700 is another figure.
        when sized.is_figure and (summaries.says_about or summaries.says_over) and list_bool_or(list_transform(
            list_transform(nearby.figures, lambda other: try_cast(rtrim(other, '%') as double) - sized.amount),
            lambda gap: (gap > 0 and gap < least(sized.step, sized.amount * 0.1))
            or (summaries.says_about and abs(gap) <= least(sized.step / 2, sized.amount * 0.05))
        )) then 1
        when sized.is_figure or sized.is_date then coalesce(sized.trust, 0)
        -- Part of a word is partial evidence: the same characters cut another way, or the same opening letters.
        when strlen(sized.term) = 3 * length(sized.term)
            then greatest(sized.trust, 0.7 * list_avg(
                list_transform(string_split(sized.term, ''), lambda piece: (piece in nearby.letters)::integer)
            ))
        else greatest(sized.trust, 0.7 * (' ' || left(sized.term || ' ', 4) in nearby.letters || ' ')::integer)
    end::double as support
from weighted
inner join sized on weighted.slot = sized.slot and weighted.term_key = sized.term_key
inner join nearby on sized.slot = nearby.slot
inner join summaries on sized.slot = summaries.slot
