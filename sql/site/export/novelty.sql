-- One row is a row of the `novelty` view, with the keys of its document, its match and the story that it repeats.
with folded as materialized (
    select
        repeats.item,
        firsts.item as story
    from store.folds as folds
    inner join keys as repeats
        on folds.run = repeats.run and folds.document = repeats.document and folds.sentence = repeats.sentence
    inner join keys as firsts
        on folds.run = firsts.run and folds.story_document = firsts.document and folds.story_sentence = firsts.sentence
)

select
    keys.item,
    items.run,
    items.topic,
    items.id,
    items.position,
    items.time,
    items.text,
    items.score,
    items.is_exact,
    items.is_novel,
    match_documents.id || coalesce(':' || items.match_sentence, '') as match_id,
    items.cosine,
    items.document_id,
    items.start,
    items.stop,
    items.title,
    items.source,
    items.url,
    items.label,
    keys.stream,
    items.document,
    matches.item as match_item,
    folded.story as story_item
from store.items as items
inner join keys
    on items.run = keys.run and items.document = keys.document and coalesce(items.sentence, -1) = keys.sentence
left join store.documents as match_documents on items.match_document = match_documents.document
left join keys as matches
    on
        items.run = matches.run
        and items.match_document = matches.document
        and coalesce(items.match_sentence, -1) = matches.sentence
left join folded on keys.item = folded.item
order by keys.item;
