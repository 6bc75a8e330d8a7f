-- One row is a term of a part of an item (see `coverage`). It is new if no earlier item that covers the part has it.
create or replace view term_evidence as
with parts as (
    select
        runs.run,
        runs.level,
        runs.segmentation,
        documents.topic,
        documents.id || case when runs.level = 'sentence' then ':' || segments.sentence else '' end as id,
        segments.document,
        segments.sentence,
        unnest(segments.word_keys) as word_key
    from store.runs as runs
    inner join store.progress as progress on runs.run = progress.run
    inner join store.documents as documents on progress.topic = documents.topic and progress.scored > documents.position
    inner join store.segments as segments
        on runs.segmentation = segments.segmentation and documents.document = segments.document
),

earlier_words as (
    select
        covers.run,
        covers.document,
        covers.sentence,
        earlier.id || case when runs.level = 'sentence' then ':' || covers.earlier_sentence else '' end as earlier_id,
        unnest(segments.word_keys) as word_key
    from store.covers as covers
    inner join store.runs as runs on covers.run = runs.run
    inner join store.documents as earlier on covers.earlier_document = earlier.document
    inner join store.segments as segments
        on
            runs.segmentation = segments.segmentation
            and covers.earlier_document = segments.document
            and covers.earlier_sentence = segments.sentence
),

said as (
    select
        earlier_words.run,
        earlier_words.document,
        earlier_words.sentence,
        earlier_words.earlier_id,
        run_terms.term_key
    from earlier_words
    inner join store.run_terms as run_terms
        on earlier_words.run = run_terms.run and earlier_words.word_key = run_terms.word_key
)

select
    parts.run,
    parts.topic,
    parts.id,
    parts.sentence,
    run_terms.term,
    min(run_terms.tag) as tag,
    count(said.earlier_id) = 0 as is_new,
    list_sort(list_distinct(list(said.earlier_id))) as earlier_ids
from parts
inner join store.run_terms as run_terms on parts.run = run_terms.run and parts.word_key = run_terms.word_key
left join said
    on
        parts.run = said.run
        and parts.document = said.document
        and parts.sentence = said.sentence
        and run_terms.term_key = said.term_key
group by parts.run, parts.topic, parts.id, parts.sentence, run_terms.term;
