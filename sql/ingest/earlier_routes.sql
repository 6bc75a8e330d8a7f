-- One row is the topic of an incoming row, in order of arrival: its own, or else the one that its id was routed to
-- before, or else null. Staying put is what lets a reload change nothing after the descriptions have changed.
with routed as (
    select
        documents.id,
        min(documents.topic) as topic
    from store.documents as documents
    inner join store.topics as topics on documents.topic = topics.topic
    where
        (topics.description is not null or topics.topic = '(unmatched)')
        and documents.id in (select incoming.id from incoming)
    group by documents.id
)

select coalesce(incoming.topic, routed.topic) as topic
from incoming
left join routed on incoming.id = routed.id
order by incoming.arrival;
