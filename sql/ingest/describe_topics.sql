-- One row is a topic that is given a description.
merge into store.topics as topics
using described on topics.topic = described.topic
when matched then update set description = described.description
when not matched then insert (topic, size, description) values (described.topic, 0, described.description);
