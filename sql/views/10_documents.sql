-- One row is an input row.
create or replace view documents as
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
from store.documents;
