-- The one row is an earlier item that covers a part of another.
select
    item,
    topic,
    id,
    document,
    document_id,
    time,
    source
from novelty
where item = $item;
