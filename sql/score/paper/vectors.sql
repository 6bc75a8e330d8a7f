-- One row is a term of an item, weighted by its raw frequency and scaled so that the item's vector has length 1.
with tokens as (
    select
        slot,
        unnest(word_keys) as word_key
    from items
),

counts as (
    select
        tokens.slot,
        words.term_key,
        count(*)::double as tf
    from tokens
    inner join words on tokens.word_key = words.word_key
    group by tokens.slot, words.term_key
),

lengths as (
    select
        slot,
        sqrt(sum(tf * tf)) as length
    from counts
    group by slot
)

select
    counts.slot,
    counts.term_key,
    counts.tf / lengths.length as weight
from counts
inner join lengths on counts.slot = lengths.slot
order by counts.slot
