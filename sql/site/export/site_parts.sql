-- One row is a part of an item: a sentence under the default profile, and the whole item under the paper's.
-- `covers` lists the earlier parts that cover it, closest first, each as [item, sentence, start, stop].
with parts as (
    select
        run,
        document,
        sentence,
        start,
        stop,
        score
    from store.evidence
    union all
    select
        scores.run,
        scores.document,
        coalesce(scores.sentence, 0) as sentence,
        scores.start,
        scores.stop,
        scores.score
    from store.scores as scores
    inner join store.runs as runs on scores.run = runs.run
    where runs.profile != 'default'
),

covered as (
    select
        covers.run,
        covers.document,
        covers.sentence,
        list([covers.rank::integer, earlier.item, covers.earlier_sentence, segments.start, segments.stop]) as covers
    from store.covers as covers
    inner join store.runs as runs on covers.run = runs.run
    inner join store.segments as segments
        on
            runs.segmentation = segments.segmentation
            and covers.earlier_document = segments.document
            and covers.earlier_sentence = segments.sentence
    inner join keys as earlier
        on
            covers.run = earlier.run
            and covers.earlier_document = earlier.document
            and if(runs.level = 'sentence', covers.earlier_sentence, -1) = earlier.sentence
    group by covers.run, covers.document, covers.sentence
)

select
    keys.item,
    parts.sentence,
    parts.start,
    parts.stop,
    parts.score,
    list_transform(list_sort(covered.covers), lambda cover: cover[2:])::varchar as covers  -- noqa: RF02
from parts
inner join store.runs as runs on parts.run = runs.run
inner join keys
    on
        parts.run = keys.run
        and parts.document = keys.document
        and if(runs.level = 'sentence', parts.sentence, -1) = keys.sentence
left join covered on parts.run = covered.run and parts.document = covered.document and parts.sentence = covered.sentence
order by keys.item, parts.sentence;
