-- One row is a word of `met`, in its order, with the keys that it has in the vocabulary or is to get there.
with vocabulary as not materialized (
    select *
    from store.words
    where segmentation = $segmentation
),

known_terms as (
    select distinct
        vocabulary.term,
        vocabulary.term_key
    from vocabulary
    semi join met on vocabulary.term = met.term
),

looked_up as (
    select
        met.number,
        met.term,
        known_terms.term_key,
        vocabulary.word_key is null as is_new,
        coalesce(
            vocabulary.word_key,
            (select count(*) from vocabulary) - 1
            + count(*) filter (vocabulary.word_key is null) over (order by met.number)
        )::integer as word_key
    from met
    left join vocabulary on met.word = vocabulary.word and met.tag = vocabulary.tag
    left join known_terms on met.term = known_terms.term
)

select
    is_new,
    word_key,
    -- A term takes the key of the first word that had it.
    coalesce(term_key, min(word_key) over (partition by term)) as term_key
from looked_up
order by number
