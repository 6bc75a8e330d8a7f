-- One row is a suspected repeat whose small words mark some word otherwise than its best neighbour's do, as in
-- "will resign" and "has resigned". `contrasts` has the marks, each with its `scale` and its `point` on that.
with marks as (
    select
        kinds.word_key,
        unnest([
            lower(kinds.word), kinds.tag, '*' || lower(kinds.word), '*' || kinds.word[-1:], '*' || kinds.word[-2:]
        ]) as mark
    from kinds
    semi join tokens on kinds.word_key = tokens.word_key
),

meanings as (
    select
        marks.word_key,
        contrasts.*
    from marks
    inner join contrasts on marks.mark = contrasts.mark
),

placed as (
    select
        tokens.*,
        kinds.term_key,
        lead(if(kinds.is_telling, kinds.term_key, null) ignore nulls)
            over (partition by tokens.slot, tokens.is_own order by tokens.place) as next_key
    from tokens
    inner join kinds on tokens.word_key = kinds.word_key
),

turned as (
    select placed.slot
    from placed
    inner join meanings on placed.word_key = meanings.word_key
    group by placed.slot, meanings.scale, if(meanings.mark[1] = '*', placed.term_key, placed.next_key)
    having min(meanings.point) filter (where placed.is_own) != min(meanings.point) filter (where not placed.is_own)
)

select distinct slot from turned
