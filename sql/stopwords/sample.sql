-- One row is the opening of a distinct text that matches `$pattern`, in the order of topics and of time.
-- Texts are drawn by their hash until they add up to `$characters`, so the sample is the same on every call.
with texts as (
    select
        hash(text) as digest,
        min(document) as document,
        least(any_value(length(text)), $longest) as size
    from store.documents
    where regexp_matches(text, $pattern)
    group by all
),

drawn as (
    select
        document,
        size
    from texts
    qualify sum(size) over (order by digest) <= $characters
)

select left(documents.text, drawn.size) as text
from store.documents as documents
inner join drawn on documents.document = drawn.document
order by documents.topic, documents.position;
