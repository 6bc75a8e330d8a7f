-- One row is an item's rows of `term_item`, as one JSON object of term frequencies.
with tokens as (
    select
        keys.item,
        keys.run,
        unnest(segments.word_keys) as word_key
    from keys
    inner join store.runs as runs on keys.run = runs.run
    inner join store.segments as segments
        on runs.segmentation = segments.segmentation and keys.document = segments.document
    where keys.sentence = -1
    union all
    select
        keys.item,
        keys.run,
        unnest(segments.word_keys) as word_key
    from keys
    inner join store.runs as runs on keys.run = runs.run
    inner join store.segments as segments
        on
            runs.segmentation = segments.segmentation
            and keys.document = segments.document
            and keys.sentence = segments.sentence
),

quoted as materialized (
    select
        run,
        word_key,
        to_json(term)::varchar as term
    from store.run_terms
),

counted as (
    select
        tokens.item,
        quoted.term,
        count(*) as tf
    from tokens
    inner join quoted on tokens.run = quoted.run and tokens.word_key = quoted.word_key
    group by tokens.item, quoted.term
)

select
    item,
    count(*) as size,
    '{' || string_agg(term || ':' || tf, ',') || '}' as terms
from counted
group by item
order by item;
