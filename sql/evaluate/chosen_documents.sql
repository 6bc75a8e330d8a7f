-- One row is a document of the `chosen` topics, up to each one's last label. Later ones change no labelled score.
select documents.*  -- noqa: AM04
from store.documents as documents
inner join chosen on documents.topic = chosen.topic and documents.position < chosen.size
order by documents.document;
