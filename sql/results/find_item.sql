-- One row is a document that has the id, or whose sentence has it.
select
    topic,
    id,
    document,
    text,
    id != $id as is_sentence
from store.documents
where id in ($id, $document_id) and ($topic::varchar is null or topic = $topic)
order by is_sentence, topic
