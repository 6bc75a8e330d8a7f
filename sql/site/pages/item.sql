-- The one row is an item, with the first `$characters` of its text and how many of its parts score above `$cut`.
select
    item,
    topic,
    id,
    document,
    document_id,
    time,
    substr(title, 1, 300) as title,
    substr(text, 1, $characters) as text,
    start,
    stop,
    source,
    url,
    label,
    score,
    is_exact,
    cosine,
    match_item,
    story_item,
    score > $cut as is_novel,
    (
        select count(parts.score) from site_parts as parts
        where parts.item = $item
    ) as parts,
    (
        select count(*) from site_parts as parts
        where parts.item = $item and parts.score > $cut
    ) as novel_parts
from novelty
where item = $item;
