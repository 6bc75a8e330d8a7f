-- One row is a run, with the range of its items' keys. The first is the one that the site opens on.
select
    runs.*,  -- noqa: AM04
    count(streams.stream) as topics,
    coalesce(min(streams.first_item), 0) as first_item,
    coalesce(max(streams.last_item), 0) as last_item
from runs
left join site_streams as streams on runs.run = streams.run
group by runs.run
order by runs.run != 'default', runs.run;
