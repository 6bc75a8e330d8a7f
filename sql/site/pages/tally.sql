-- The one row counts the parts of a document that say something, those that are new, and their share of its length.
select
    count(*) as parts,
    coalesce(sum(score > $cut), 0) as novel_parts,
    total((score > $cut) * (stop - start)) / sum(stop - start) as new_share
from site_parts
where item between $first and $last and score is not null;
