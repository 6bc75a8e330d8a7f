-- One row is a topic that gained documents.
merge into store.topics as topics
using growth on topics.topic = growth.topic
when matched then update set size = topics.size + growth.added
when not matched then insert (topic, size) values (growth.topic, growth.added);
