-- One row is a novel item, in the order of time. With a $limit, these are the latest.
with latest as (
    select *
    from stories
    where
        run = $run
        and is_novel
        and ($topic::varchar is null or topic = $topic)
        and ($source::varchar is null or source = $source)
        and ($since::timestamp is null or time >= $since)
    order by time desc nulls last, topic desc, position desc
    limit $limit
),

shares as (
    select document_novelty.*
    from document_novelty
    semi join latest on document_novelty.topic = latest.topic and document_novelty.id = latest.id
    where document_novelty.run = $run and $by_document
)

select
    latest.topic,
    latest.id,
    latest.time,
    latest.source,
    latest.score,
    latest.repeats,
    latest.sources,
    latest.last_seen,
    shares.new_share,
    latest.title,
    latest.text,
    shares.new_text,
    latest.url
from latest
left join shares on latest.topic = shares.topic and latest.id = shares.id
order by latest.time nulls first, latest.topic, latest.position
