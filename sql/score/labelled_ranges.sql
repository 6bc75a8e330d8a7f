-- One row is a topic, from its start to the last labelled document that the run has scored.
select
    documents.topic,
    0 as start,
    max(documents.position) + 1 as stop
from store.documents as documents
inner join store.progress as progress on documents.topic = progress.topic and documents.position < progress.scored
where
    progress.run = $run
    and (
        documents.label is not null
        or documents.document in (select sentence_labels.document from store.sentence_labels as sentence_labels)
    )
group by documents.topic
order by documents.topic
