-- One row is one of a topic's commonest sources.
select
    source,
    items
from site_sources
where stream = $stream
order by items desc, source asc
limit 200;
