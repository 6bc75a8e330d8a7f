-- One row is an earlier item that covers a part of an item, with the part of it that does so. Rank 1 is the closest.
-- The parts are sentences, except where the paper's profiles judge whole documents.
create or replace view coverage as
select
    covers.run,
    documents.topic,
    documents.id || case when runs.level = 'sentence' then ':' || covers.sentence else '' end as id,
    documents.id as document_id,
    covers.sentence,
    covers.rank,
    earlier.id || case when runs.level = 'sentence' then ':' || covers.earlier_sentence else '' end as earlier_id,
    earlier.id as earlier_document_id,
    covers.earlier_sentence,
    segments.start as earlier_start,
    segments.stop as earlier_stop,
    earlier.text[segments.start + 1:segments.stop] as earlier_text,
    earlier.time as earlier_time,
    earlier.source as earlier_source
from store.covers as covers
inner join store.runs as runs on covers.run = runs.run
inner join store.documents as documents on covers.document = documents.document
inner join store.documents as earlier on covers.earlier_document = earlier.document
inner join store.segments as segments
    on
        runs.segmentation = segments.segmentation
        and covers.earlier_document = segments.document
        and covers.earlier_sentence = segments.sentence;
