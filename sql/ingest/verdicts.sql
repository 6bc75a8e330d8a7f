-- One row is the verdict of run `$run` on an item of one of `$documents`.
-- The view `novelty` has the same, but finding rows in it by their ids would read the whole of it.
with judged as materialized (
    select *
    from store.items
    where run = $run and document in (select unnest($documents))
),

matches as (
    select
        document,
        id
    from store.documents
    where document in (select judged.match_document from judged)
)

select
    judged.document,
    judged.run,
    judged.topic,
    judged.id,
    judged.position,
    judged.time,
    judged.text,
    judged.score,
    judged.is_exact,
    judged.is_novel,
    matches.id || coalesce(':' || judged.match_sentence, '') as match_id,
    judged.title,
    judged.source,
    judged.url
from judged
left join matches on judged.match_document = matches.document;
