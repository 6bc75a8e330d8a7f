-- One row is a term of a part of an item (see `coverage`). It is new if no earlier item that covers the part has it.
-- The part's own words and those of its covers both carry its id, so that a query for one item unpacks only theirs.
create or replace view term_evidence as
with tokens as (
    select
        runs.run,
        documents.topic,
        documents.id || case when runs.level = 'sentence' then ':' || segments.sentence else '' end as id,
        segments.sentence,
        null::varchar as earlier_id,
        unnest(segments.word_keys) as word_key
    from store.runs as runs
    inner join store.progress as progress on runs.run = progress.run
    inner join store.documents as documents on progress.topic = documents.topic and progress.scored > documents.position
    inner join store.segments as segments
        on runs.segmentation = segments.segmentation and documents.document = segments.document
    union all
    select
        covers.run,
        documents.topic,
        documents.id || case when runs.level = 'sentence' then ':' || covers.sentence else '' end as id,
        covers.sentence,
        earlier.id || case when runs.level = 'sentence' then ':' || covers.earlier_sentence else '' end as earlier_id,
        unnest(segments.word_keys) as word_key
    from store.covers as covers
    inner join store.runs as runs on covers.run = runs.run
    inner join store.documents as documents on covers.document = documents.document
    inner join store.documents as earlier on covers.earlier_document = earlier.document
    inner join store.segments as segments
        on
            runs.segmentation = segments.segmentation
            and covers.earlier_document = segments.document
            and covers.earlier_sentence = segments.sentence
)

select
    tokens.run,
    tokens.topic,
    tokens.id,
    tokens.sentence,
    run_terms.term,
    min(run_terms.tag) filter (tokens.earlier_id is null) as tag,
    count(tokens.earlier_id) = 0 as is_new,
    list_sort(list_distinct(list(tokens.earlier_id))) as earlier_ids
from tokens
inner join store.run_terms as run_terms on tokens.run = run_terms.run and tokens.word_key = run_terms.word_key
group by tokens.run, tokens.topic, tokens.id, tokens.sentence, run_terms.term
having bool_or(tokens.earlier_id is null);
