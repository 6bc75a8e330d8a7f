-- One row is an item whose verdict contradicts its label, at its run's own threshold.
-- Rank 1 is the worst of its kind: the one whose score is furthest on the wrong side.
create or replace view mistakes as
select
    items.run,
    case when items.label then 'lost news' else 'missed repeat' end as kind,
    row_number() over (
        partition by items.run, items.label
        order by round(abs(items.score - items.threshold), 9) desc, items.topic asc, items.position asc
    ) as rank,
    items.topic,
    items.id,
    items.position,
    items.time,
    items.score,
    abs(items.score - items.threshold) as margin,
    items.text,
    matches.id as match_id,
    matches.text as match_text
from store.items as items
left join store.items as matches
    on
        items.run = matches.run
        and items.match_document = matches.document
        and items.match_sentence is not distinct from matches.sentence
where items.label != items.is_novel
order by items.run, kind, rank;
