-- One row is a topic that a run has not scored to its end.
create or replace view store.backlog as
select
    runs.run,
    topics.topic,
    topics.size,
    coalesce(progress.scored, 0) as scored
from store.runs as runs
cross join store.topics as topics
left join store.progress as progress on runs.run = progress.run and topics.topic = progress.topic
where topics.size > coalesce(progress.scored, 0);
