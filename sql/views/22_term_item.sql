-- One row is a term of an item as a run sees it, with how often it occurs there.
create or replace view term_item as
with tokens as (
    select
        runs.run,
        documents.topic,
        documents.id || case when runs.level = 'sentence' then ':' || segments.sentence else '' end as id,
        unnest(segments.word_keys) as word_key
    from store.runs as runs
    inner join store.progress as progress on runs.run = progress.run
    inner join store.documents as documents on progress.topic = documents.topic and progress.scored > documents.position
    inner join store.segments as segments
        on runs.segmentation = segments.segmentation and documents.document = segments.document
)

select
    tokens.run,
    tokens.topic,
    tokens.id,
    run_terms.term,
    count(*) as tf
from tokens
inner join store.run_terms as run_terms on tokens.run = run_terms.run and tokens.word_key = run_terms.word_key
group by tokens.run, tokens.topic, tokens.id, run_terms.term;
