-- One row is a topic.
create or replace view topics as
select
    topics.topic,
    topics.size as documents,
    count(documents.label) as labelled,
    min(documents.time) as first_time,
    max(documents.time) as last_time,
    topics.description
from store.topics as topics
left join store.documents as documents on topics.topic = documents.topic
group by topics.topic, topics.size, topics.description;
