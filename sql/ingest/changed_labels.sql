-- One row is a label that differs from the one stored, for a document (`sentence` is null) or a sentence.
select distinct
    labels.document,
    labels.topic,
    labels.sentence,
    labels.label
from labels
inner join store.documents as documents on labels.document = documents.document
left join store.sentence_labels as stored on labels.document = stored.document and labels.sentence = stored.sentence
where labels.label is distinct from if(labels.sentence is null, documents.label, stored.label);
