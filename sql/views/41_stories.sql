-- One row is a first report, with the repeats folded under it. Every item is in one story.
create or replace view stories as
with folded as materialized (
    select * from store.folds
),

sightings as (
    select
        folded.run,
        folded.story_document,
        folded.story_sentence,
        count(*) as repeats,
        list(distinct documents.source) filter (documents.source is not null) as sources,
        max(documents.time) as last_seen
    from folded
    inner join store.documents as documents on folded.document = documents.document
    group by folded.run, folded.story_document, folded.story_sentence
)

select
    items.run,
    items.topic,
    items.id,
    items.position,
    items.time,
    items.title,
    items.text,
    items.source,
    items.url,
    items.score,
    items.is_novel,
    coalesce(sightings.repeats, 0) as repeats,
    list_sort(list_distinct(list_append(coalesce(sightings.sources, []), items.source))) as sources,
    greatest(sightings.last_seen, items.time) as last_seen
from store.items as items
left join sightings
    on
        items.run = sightings.run
        and items.document = sightings.story_document
        and coalesce(items.sentence, -1) = sightings.story_sentence
anti join folded
    on items.run = folded.run and items.document = folded.document and coalesce(items.sentence, -1) = folded.sentence;
