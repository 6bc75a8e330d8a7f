-- One row is a source of a topic of a run.
select
    keys.stream,
    documents.source,
    count(*) as items
from keys
inner join store.documents as documents on keys.document = documents.document
where documents.source is not null
group by keys.stream, documents.source
order by keys.stream, documents.source;
