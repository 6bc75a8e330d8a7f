-- One row is the key of an item of any topic, newest first, within a range of keys and of scores.
select item
from novelty
where item between $first and $last and score > $above and score <= $up_to
order by item desc
limit $limit;
