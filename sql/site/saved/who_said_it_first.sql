-- Who said it first
-- One row is an item that holds the words you give, oldest first. `site_search` is the full-text index.
select
    run,
    topic,
    time,
    source,
    id,
    is_novel,
    text
from novelty
where item in (select found.rowid from site_search(escape_fts(:words)) as found)
order by time, item
limit 100;
