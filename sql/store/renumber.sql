-- One row is a document whose position has changed. Among equal times, the order is what it was.
with renumbered as (
    select
        documents.document,
        disturbed.position - 1 + row_number() over (
            partition by documents.topic order by documents.sort_time nulls first, documents.position
        ) as position
    from store.documents as documents
    inner join disturbed on documents.topic = disturbed.topic and documents.position >= disturbed.position
)

update store.documents as documents set position = renumbered.position
from renumbered
where documents.document = renumbered.document and documents.position != renumbered.position;
