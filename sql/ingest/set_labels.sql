-- Stores each row of `relabelled`, the label of a sentence or of a document.
merge into store.sentence_labels as stored
using (
    select
        document,
        sentence,
        label
    from relabelled
    where sentence is not null
) as given on stored.document = given.document and stored.sentence = given.sentence
when matched then update set label = given.label
when not matched then insert (document, sentence, label) values (given.document, given.sentence, given.label);

-- A document that came in sentences is novel if any of them is, and redundant if all of them are.
with sentences as (
    select
        document,
        bool_or(label) as any_is_novel,
        count(*) as labelled
    from store.sentence_labels
    where document in (select relabelled.document from relabelled)
    group by document
)

update store.documents as documents
set label = if(sentences.any_is_novel or sentences.labelled = len(documents.sentence_numbers), any_is_novel, null)
from sentences
where documents.document = sentences.document and documents.sentence_numbers is not null;

update store.documents as documents set label = relabelled.label
from relabelled
where documents.document = relabelled.document and relabelled.sentence is null;
