-- One row is a part of a document that the run judged on its own: a sentence, or else the whole of it.
with own_scores as (
    select * from store.scores
    where run = $run and document = $document
),

own_evidence as (
    select * from store.evidence
    where run = $run and document = $document
)

select
    coalesce(own_evidence.sentence, own_scores.sentence, 0) as sentence,
    coalesce(own_evidence.start, own_scores.start) as start,
    coalesce(own_evidence.stop, own_scores.stop) as stop,
    if(own_evidence.run is null or own_scores.sentence is not null, own_scores.score, own_evidence.score) as score,
    own_scores.score as item_score,
    own_scores.is_exact
from own_scores
left join own_evidence on coalesce(own_scores.sentence, own_evidence.sentence) = own_evidence.sentence
order by sentence
