-- The one row, if any, is the topic `$topic`, to which nothing is routed from now on.
update store.topics set description = null
where topic = $topic
returning topic;
