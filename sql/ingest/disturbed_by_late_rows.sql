-- One row is a topic and the first position in it that belongs after one of the rows about to be added.
with earliest as (
    select
        topic,
        min(sort_time) as sort_time
    from additions
    group by topic
)

select
    documents.topic,
    min(documents.position) as position
from store.documents as documents
inner join earliest on documents.topic = earliest.topic and documents.sort_time > earliest.sort_time
group by documents.topic;
