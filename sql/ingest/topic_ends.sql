-- One row is a topic that rows are about to join, in the order given, with its size and its latest time.
with last_documents as (
    select
        documents.topic,
        topics.size,
        documents.sort_time
    from store.documents as documents
    inner join store.topics as topics on documents.topic = topics.topic and documents.position = topics.size - 1
)

select
    coalesce(last_documents.size, 0) as size,
    last_documents.sort_time as latest
from growth
left join last_documents on growth.topic = last_documents.topic
order by growth.code;
