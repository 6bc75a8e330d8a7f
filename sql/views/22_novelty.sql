-- One row is an item in a run. Its match is the closest item of its history, at that cosine.
create or replace view novelty as
select
    items.run,
    items.topic,
    items.id,
    items.position,
    items.time,
    items.text,
    items.score,
    items.is_exact,
    items.is_novel,
    matches.id || coalesce(':' || items.match_sentence, '') as match_id,
    items.cosine,
    items.document_id,
    items.start,
    items.stop,
    items.title,
    items.source,
    items.url,
    items.label
from store.items as items
left join store.documents as matches on items.match_document = matches.document;
