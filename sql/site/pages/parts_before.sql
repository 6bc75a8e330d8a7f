-- The one row counts the parts of a document that come before a sentence.
select count(*) as parts
from site_parts
where item between $first and $last and sentence < $sentence;
