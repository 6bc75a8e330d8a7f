-- One row is a mistake of one kind, worst first.
select
    topic,
    id
from mistakes
where run = $run and kind = $kind and ($topic is null or topic = $topic)
order by rank
limit $limit offset $offset;
