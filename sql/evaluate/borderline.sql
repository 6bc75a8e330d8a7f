-- One row is an item whose score is among the nearest to a threshold on its side, with its match.
with nearest as (
    select
        *,
        score > $threshold + 1e-9 as is_above
    from store.scores
    where run = $run and match_document is not null
    qualify row_number() over (partition by is_above order by abs(score - $threshold), document, sentence) <= $pairs
)

select
    case when nearest.is_above then 'novel' else 'repeat' end as verdict,
    items.topic,
    items.id,
    items.score,
    items.text,
    matches.id as match_id,
    matches.text as match_text
from nearest
inner join store.items as items
    on nearest.run = items.run and nearest.document = items.document and nearest.position = items.position
inner join store.items as matches
    on
        nearest.run = matches.run
        and nearest.match_document = matches.document
        and nearest.match_sentence is not distinct from matches.sentence
order by items.score, items.topic, items.position;
