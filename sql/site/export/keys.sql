-- One row is an item, with its key in the snapshot. Keys rise with time within a run, so that a run, a span of dates
-- and "newest first" are all ranges of keys. A `stream` is a topic of a run. A whole document is sentence -1.
create temporary table keys as
with streams as (
    select
        run,
        topic,
        row_number() over (order by run, topic)::integer as stream
    from store.progress
)

select
    row_number() over (
        order by
            scores.run asc, documents.sort_time asc nulls first, documents.position asc, streams.stream asc,
            scores.position asc
    )::integer as item,
    streams.stream,
    scores.run,
    documents.topic,
    scores.document,
    coalesce(scores.sentence, -1) as sentence,
    scores.position,
    documents.sort_time,
    scores.score > runs.threshold + 1e-9 as is_novel
from store.scores as scores
inner join store.runs as runs on scores.run = runs.run
inner join store.documents as documents on scores.document = documents.document
inner join streams on scores.run = streams.run and documents.topic = streams.topic;
