-- One row is a topic of a run.
select
    stream,
    run,
    topic,
    count(*) as items,
    count(*) filter (is_novel) as novel,
    min(item) as first_item,
    max(item) as last_item,
    min(sort_time) as first_time,
    max(sort_time) as last_time
from keys
group by stream, run, topic
order by stream;
