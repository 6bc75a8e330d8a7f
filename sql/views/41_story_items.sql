-- One row is a repeat, with the first report that it is folded under.
create or replace view story_items as
select
    items.run,
    items.topic,
    firsts.id || case when folds.story_sentence >= 0 then ':' || folds.story_sentence else '' end as story_id,
    items.id,
    items.position,
    items.time,
    items.text,
    items.score,
    items.source,
    items.url
from store.folds as folds
inner join store.items as items
    on folds.run = items.run and folds.document = items.document and folds.sentence = coalesce(items.sentence, -1)
inner join store.documents as firsts on folds.story_document = firsts.document;
