-- One row is a range of a topic's unscored documents. The ranges of a batch hold about $batch_bytes of text.
with behind as (
    select
        topic,
        scored,
        row_number() over (order by topic) as topic_number
    from store.backlog
    where run = $run
),

-- Sorting strips of documents is quicker than sorting documents.
strips as (
    select
        behind.topic,
        behind.topic_number,
        min(documents.position) as start,
        max(documents.position) + 1 as stop,
        min(documents.document) as first_document,
        max(documents.document) as last_document,
        -- However short its text, a document costs something.
        sum(strlen(documents.text) + 40) as bytes
    from store.documents as documents
    inner join behind on documents.topic = behind.topic and documents.position >= behind.scored
    where documents.position >= $lowest_position
    group by behind.topic, behind.topic_number, documents.position // 16
),

placed as (
    select
        *,
        -- The first batch is short, as nothing can be scored until it is segmented. The last takes in any remnant.
        least(
            sum(bytes) over (order by topic_number, start) - bytes + $batch_bytes * 3 // 4,
            sum(bytes) over () + $batch_bytes // 2
        ) // $batch_bytes as batch
    from strips
)

select
    batch::integer as batch,
    topic,
    min(start) as start,
    max(stop) as stop,
    min(first_document) as first_document,
    max(last_document) as last_document
from placed
group by batch, topic, topic_number
order by batch, topic_number
