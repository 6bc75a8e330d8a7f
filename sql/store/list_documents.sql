-- One row is one of the first `$limit` documents (or of all, if that is null) of `$topic` (or of any topic).
select *
from documents
where $topic is null or topic = $topic
order by topic, position
limit $limit;
