-- The one row is about how many rows a snapshot will have: a document's, and an item's with its terms and parts.
select
    (select count(*) from store.documents)
    + (select count(*) from store.evidence)
    + (select 2 * count(*) from store.scores) as size;
