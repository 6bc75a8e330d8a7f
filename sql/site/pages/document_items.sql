-- One row is the key of an item of a document, in order. With an `$id`, only that item's.
select item
from novelty indexed by novelty_by_document
where document_id = $document_id and run = $run and topic = $topic and ($id is null or id = $id)
order by item;
