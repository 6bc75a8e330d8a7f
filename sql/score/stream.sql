-- One row is a segment of a document in `ranges`, or of one in its history, in the order of the stream.
with chosen as (
    select
        ranges.number as topic,
        documents.document,
        documents.position,
        documents.sort_time,
        documents.position >= ranges.start as is_pending
    from store.documents as documents
    inner join ranges
        on documents.topic = ranges.topic and documents.position >= ranges.earliest and documents.position < ranges.stop
    -- Implied by the ranges, but as constants these let the scan skip most of the table.
    where documents.position >= $earliest and documents.position < $stop
),

-- Under `delivered` history these never enter it. Under `seen` the threshold is null, and there are none.
repeats as (
    select
        scores.document,
        scores.sentence
    from store.scores as scores
    semi join chosen on scores.document = chosen.document and not chosen.is_pending
    where scores.run = $run and scores.score <= $threshold
)

select
    chosen.topic,
    chosen.position,
    chosen.is_pending,
    segments.document,
    segments.sentence,
    segments.start,
    segments.stop,
    segments.digest,
    segments.word_keys,
    -- Undated documents come before all others.
    coalesce(epoch(chosen.sort_time), -1e12) as seconds
from store.segments as segments
inner join chosen on segments.document = chosen.document
anti join repeats
    on segments.document = repeats.document and coalesce(repeats.sentence, segments.sentence) = segments.sentence
where segments.segmentation = $segmentation
order by chosen.topic, chosen.position, segments.sentence
