-- One row says which labels the database has, and how many of them a run can use.
select
    (select count(stored.label) from store.documents as stored) as documents,
    (select count(*) from store.sentence_labels) as sentences,
    count(items.label) as counted,
    -- A novel document of several sentences does not say which of them are.
    count(*) filter (items.label is null and documents.label) as undecided
from store.items as items
inner join store.documents as documents on items.document = documents.document
where items.run = $run;  -- noqa: RF02
