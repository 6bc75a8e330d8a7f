-- One row is the key of an item that a search finds, newest first, within a range of keys and of scores.
select novelty.item
from site_search($expression) as found
cross join novelty on found.rowid = novelty.item
where
    found.rowid between $first and $last
    and novelty.score > $above and novelty.score <= $up_to
    and ($stream is null or novelty.stream = $stream)
order by found.rowid desc
limit $limit;
