-- One row is a stored document that takes the values of its new version, apart from its text.
update store.documents as documents
set
    time = coalesce(incoming.time, documents.time),
    sort_time = coalesce(incoming.time, documents.sort_time),
    title = coalesce(incoming.title, documents.title),
    source = coalesce(incoming.source, documents.source),
    url = coalesce(incoming.url, documents.url),
    label = coalesce(incoming.label, documents.label)
from changes
inner join incoming on changes.arrival = incoming.arrival
where documents.document = changes.document;
