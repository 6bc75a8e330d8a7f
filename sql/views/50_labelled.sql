-- One row is an item that a run has scored and that has a label. Other items are history, but are not counted.
create or replace view store.labelled as
select
    run,
    topic,
    document,
    sentence,
    position,
    score,
    label
from store.items
where label is not null;
