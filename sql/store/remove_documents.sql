-- Deletes each document in `gone`, and any topic that is then left with neither documents nor a description.
delete from store.documents as documents using gone
where documents.document = gone.document;

with losses as (
    select
        topic,
        count(*) as lost
    from gone
    group by topic
)

update store.topics as topics set size = topics.size - losses.lost
from losses
where topics.topic = losses.topic;

delete from store.topics
where size = 0 and description is null;
delete from store.progress
where topic not in (select topics.topic from store.topics as topics);
