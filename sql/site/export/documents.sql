-- One row is an input row.
select
    document,
    topic,
    id,
    position,
    time,
    title,
    text,
    source,
    url,
    label
from store.documents;
