-- One row is the key of an item of a topic from one source, newest first, within a range of keys and of scores.
select item
from novelty indexed by novelty_by_source
where stream = $stream and source = $source and item between $first and $last and score > $above and score <= $up_to
order by item desc
limit $limit;
