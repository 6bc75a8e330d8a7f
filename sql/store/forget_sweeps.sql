-- One row is a swept verdict in a topic of `relabelled`. Sweeps hold labelled items only, so it must be swept again.
delete from store.sweeps
where document in (
    select documents.document
    from store.documents as documents
    semi join relabelled on documents.topic = relabelled.topic
);
