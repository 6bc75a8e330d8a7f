-- The one row is the first document key that is still free, once `$count` more have been used up.
update store.meta set value = (value::bigint + $count)::varchar
where key = 'next_document'
returning value::bigint as next_document;
