-- One row is a part of the items from one key to another, that scores above `$above` if that is given.
select
    item,
    sentence,
    start,
    stop,
    score,
    covers
from site_parts
where item between $first and $last and ($above is null or score > $above)
order by item, sentence
limit $limit offset $offset;
