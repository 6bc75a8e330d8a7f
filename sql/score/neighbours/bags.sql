-- One row is a sentence that has terms, with how many.
select
    slot,
    count(*)::integer as size
from terms
group by slot
