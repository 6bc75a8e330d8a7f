-- Which sources bring news, and which reprint
-- One row is a source in a run.
select
    run,
    source,
    count(*) as items,
    sum(is_novel) as novel,
    round(avg(is_novel), 2) as novel_share
from novelty
where source is not null
group by run, source
order by run asc, novel_share desc;
