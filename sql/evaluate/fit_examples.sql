-- One row is a labelled item of the run with the `signals` of its newest sentence, which is the one that decides it.
-- Sentences whose very text was in their window, and those with no neighbour, have no signals and need no weights.
with newest as (
    select
        items.topic,
        items.id,
        items.label,
        evidence.document,
        evidence.sentence
    from store.items as items
    inner join store.evidence as evidence
        on
            items.run = evidence.run
            and items.document = evidence.document
            and coalesce(items.sentence, evidence.sentence) = evidence.sentence
    where items.run = $run and items.label is not null and evidence.score is not null  -- noqa: RF02
    qualify
        row_number() over (
            partition by items.document, items.sentence order by evidence.score desc, evidence.sentence asc
        ) = 1
)

select
    newest.topic,
    newest.id,
    newest.label,
    signals.* exclude (document, sentence)  -- noqa: AM04, RF02
from newest
inner join signals on newest.document = signals.document and newest.sentence = signals.sentence
order by newest.topic, newest.document, newest.sentence
