-- One row is a document of `$topic` (or of any topic, if that is null) with one of `$ids` (or any id, if null).
select
    document,
    topic,
    id,
    position
from store.documents
where ($topic is null or topic = $topic) and ($ids is null or id in (select unnest($ids::varchar[])));
