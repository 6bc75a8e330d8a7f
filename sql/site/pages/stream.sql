-- The one row is a topic, as a run has scored it. It has no stream if the run has not reached it.
select
    topics.topic,
    topics.description,
    topics.documents,
    streams.stream,
    streams.items,
    streams.first_item,
    streams.last_item,
    streams.first_time,
    streams.last_time
from topics
left join site_streams as streams on streams.run = $run and topics.topic = streams.topic
where topics.topic = $topic;
