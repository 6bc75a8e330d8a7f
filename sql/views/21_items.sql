-- One row is a score with its document's details and its verdict, under the keys that the tables use.
create or replace view store.items as
select
    scores.*,  -- noqa: AM04
    documents.topic,
    documents.id as document_id,
    documents.time,
    documents.title,
    documents.source,
    documents.url,
    runs.threshold,
    documents.id || coalesce(':' || scores.sentence, '') as id,
    scores.score > runs.threshold + 1e-9 as is_novel,
    case when scores.sentence is null then documents.text else documents.text[scores.start + 1:scores.stop] end as text,
    -- A sentence without a label of its own has its document's, if that is redundant or has no other sentence.
    case
        when sentence_labels.label is not null then sentence_labels.label
        when scores.sentence is null or not documents.label or scores.is_whole then documents.label
    end as label
from store.scores as scores
inner join store.runs as runs on scores.run = runs.run
inner join store.documents as documents on scores.document = documents.document
left join store.sentence_labels as sentence_labels
    on scores.document = sentence_labels.document and scores.sentence = sentence_labels.sentence;
