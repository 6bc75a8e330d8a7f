-- One row is a topic of a run whose name holds `$name`, the latest to have an item first.
select
    topic,
    items,
    novel,
    last_time
from site_streams
where run = $run and instr(lower(topic), lower($name)) > 0
order by last_item desc
limit $limit offset $offset;
