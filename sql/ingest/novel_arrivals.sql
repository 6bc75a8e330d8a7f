-- One row is the arrival of a filtered row that is novel, or has a novel sentence.
select distinct document_id::bigint as arrival
from store.items
where is_novel;
