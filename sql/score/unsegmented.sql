-- One row is a document of `ranges` that the segmentation has not cut yet.
with wanted as (
    select
        documents.document,
        documents.text,
        documents.sentence_numbers,
        documents.tagged
    from store.documents as documents
    inner join ranges
        on documents.topic = ranges.topic and documents.position >= ranges.start and documents.position < ranges.stop
    -- Implied by the ranges, but as constants these let the scan skip most of the table.
    where documents.document between $first_document and $last_document
),

done as (
    select document
    from store.segments
    where segmentation = $segmentation and document between $first_document and $last_document
)

select wanted.*
from wanted
anti join done on wanted.document = done.document
