-- One row is a new document.
insert into store.documents by name
select
    document,
    topic,
    id,
    position,
    time,
    sort_time,
    text,
    title,
    source,
    url,
    label,
    sentence_numbers,
    tagged
from additions;
