-- Close calls
-- One row is an item whose score is near its run's threshold, beside its match.
select
    items.run,
    items.topic,
    items.id,
    items.is_novel,
    round(items.score, 3) as score,
    items.text,
    matches.text as match_text
from novelty as items
inner join runs on items.run = runs.run
inner join novelty as matches on items.match_item = matches.item
order by abs(items.score - runs.threshold)
limit 100;
