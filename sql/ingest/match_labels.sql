-- One row is a row of a labels file and a stored item that it names, or nulls if it names none.
-- An id is a document's if any has it, and otherwise a sentence's, `DOCUMENT:N`.
with readings as (
    select
        place,
        topic,
        id,
        null::integer as sentence
    from labels
    union all
    select
        place,
        topic,
        regexp_replace(id, ':\d+$', '') as id,
        regexp_extract(id, '\d+$')::integer as sentence
    from labels
    where regexp_matches(id, ':\d{1,9}$')
),

matches as (
    select
        readings.place,
        documents.document,
        documents.topic,
        readings.sentence
    from readings
    inner join store.documents as documents on readings.id = documents.id
    where
        coalesce(readings.topic, documents.topic) = documents.topic
        and (readings.sentence is null or coalesce(readings.sentence in documents.sentence_numbers, true))
    qualify rank() over (partition by readings.place order by readings.sentence nulls first) = 1
)

select
    labels.place,
    labels.id,
    labels.label,
    matches.document,
    matches.topic,
    matches.sentence,
    count(*) over (partition by labels.place) > 1 as is_ambiguous,
    (
        matches.document is not null
        and labels.label != first_value(labels.label) over (
            partition by matches.document, matches.sentence order by labels.place
        )
    ) as is_contradictory
from labels
left join matches on labels.place = matches.place
order by labels.place;
