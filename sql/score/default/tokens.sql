-- One row is a word of a sentence in `close`, on either side.
with involved as (
    select unnest([slot, earlier]) as slot from close
),

placed as (
    select
        sentences.slot,
        unnest(sentences.word_keys) as word_key,
        generate_subscripts(sentences.word_keys, 1)::integer as place
    from sentences
    semi join involved on sentences.slot = involved.slot
)

select
    placed.slot,
    placed.place,
    kinds.term_key,
    kinds.term,
    kinds.tag,
    kinds.tag not in ('light', 'about', 'over', 'passive') as is_telling
from placed
inner join kinds on placed.word_key = kinds.word_key
