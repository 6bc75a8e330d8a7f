-- One row is an incoming row whose id is already stored, and how it differs. An empty value erases nothing.
select
    incoming.arrival,
    documents.document,
    documents.topic,
    documents.id,
    documents.position,
    (
        incoming.text != documents.text
        or coalesce(incoming.sentence_numbers, documents.sentence_numbers) is distinct from documents.sentence_numbers
        or coalesce(incoming.tagged, documents.tagged) is distinct from documents.tagged
    ) as is_edited,
    coalesce(incoming.time, documents.time) is distinct from documents.time as is_moved,
    coalesce(incoming.label, documents.label) is distinct from documents.label as is_relabelled,
    (
        coalesce(incoming.title, documents.title) is distinct from documents.title
        or coalesce(incoming.source, documents.source) is distinct from documents.source
        or coalesce(incoming.url, documents.url) is distinct from documents.url
    ) as is_redescribed
from store.documents as documents
inner join incoming on documents.topic = incoming.topic and documents.id = incoming.id;
