-- One row is the key of an item of a topic, newest first, within a range of keys and of scores.
select item
from novelty indexed by novelty_by_stream
where stream = $stream and item between $first and $last and score > $above and score <= $up_to
order by item desc
limit $limit;
