-- One row is a stored document with an edited text. Under its new key, nothing derived from the old text can be
-- taken for its own. It keeps its position, and so its place among equal times.
update store.documents as documents
set
    document = incoming.document,
    text = incoming.text,
    sentence_numbers = incoming.sentence_numbers,
    tagged = incoming.tagged
from changes
inner join incoming on changes.arrival = incoming.arrival
where documents.document = changes.document;
