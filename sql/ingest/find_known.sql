-- One row is an incoming row whose id is already stored, and how it differs. An empty value erases nothing.
select
    incoming.arrival,
    documents.document,
    documents.topic,
    documents.position,
    (
        incoming.text != documents.text
        or coalesce(incoming.sentence_numbers != documents.sentence_numbers, incoming.sentence_numbers is not null)
        or coalesce(incoming.tagged != documents.tagged, incoming.tagged is not null)
    ) as is_edited,
    coalesce(incoming.time != documents.time, incoming.time is not null) as is_moved,
    coalesce(incoming.label != documents.label, incoming.label is not null) as is_relabelled,
    (
        coalesce(incoming.title != documents.title, incoming.title is not null)
        or coalesce(incoming.source != documents.source, incoming.source is not null)
        or coalesce(incoming.url != documents.url, incoming.url is not null)
    ) as is_redescribed
from store.documents as documents
inner join incoming on documents.topic = incoming.topic and documents.id = incoming.id;
