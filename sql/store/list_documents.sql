-- One row is one of the first `$most` documents (or of all, if that is null) of `$topic` (or of any topic).
select
    topic,
    id,
    position,
    time,
    title,
    text,
    source,
    url,
    label
from documents
where $topic is null or topic = $topic
order by topic, position
limit $most;
