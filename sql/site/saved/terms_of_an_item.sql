-- The terms of an item
-- One row is a term of the item whose id you give. Cosines are taken over `term_item`.
select
    run,
    topic,
    term,
    tf
from term_item
where id = :id
order by run asc, topic asc, tf desc, term asc;
