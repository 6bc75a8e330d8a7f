-- One row is a stored document that no topic has claimed, in the shape of an incoming row.
-- One whose id is taken in a described topic is left out, since moving it there could overwrite another document.
with taken as (
    select documents.id
    from store.documents as documents
    inner join store.topics as topics on documents.topic = topics.topic
    where topics.description is not null
),

labels as (
    select
        document,
        list(sentence order by sentence) as sentences,
        list(label order by sentence) as labels
    from store.sentence_labels
    group by document
)

select
    documents.document,
    documents.topic,
    documents.id,
    documents.position,
    documents.time,
    documents.text,
    documents.title,
    documents.source,
    documents.url,
    documents.label,
    documents.sentence_numbers,
    documents.tagged,
    labels.sentences as labelled_sentences,
    labels.labels as sentence_labels,
    row_number() over (order by documents.topic, documents.position) - 1 as arrival
from store.documents as documents
anti join taken on documents.id = taken.id
left join labels on documents.document = labels.document
where documents.topic in ('(unmatched)', 'default')
qualify count(*) over (partition by documents.id) = 1
order by arrival;
