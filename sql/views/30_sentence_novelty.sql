-- One row is a sentence of an item, as the default profile judged it. Offsets are into the document's text.
-- A sentence that says nothing, such as a byline, has no score and is not novel.
create or replace view sentence_novelty as
select
    evidence.run,
    documents.topic,
    documents.id || case when runs.level = 'sentence' then ':' || evidence.sentence else '' end as id,
    documents.id || ':' || evidence.sentence as sentence_id,
    documents.id as document_id,
    evidence.sentence,
    evidence.start,
    evidence.stop,
    documents.text[evidence.start + 1:evidence.stop] as text,
    evidence.score,
    coalesce(evidence.score > runs.threshold + 1e-9, false) as is_novel
from store.evidence as evidence
inner join store.runs as runs on evidence.run = runs.run
inner join store.documents as documents on evidence.document = documents.document;
