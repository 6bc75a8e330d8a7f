-- One row is the label that an incoming sentence brought with it.
with sentences as (
    select
        documents.document,
        documents.topic,
        unnest(incoming.labelled_sentences) as sentence,
        unnest(incoming.sentence_labels) as label
    from incoming
    inner join store.documents as documents on incoming.topic = documents.topic and incoming.id = documents.id
)

select
    document,
    topic,
    sentence,
    label
from sentences
where label is not null;
