-- One row is a document that has a sentence in `labels`, and that did not come in sentences.
select
    document,
    text
from store.documents
where
    sentence_numbers is null
    and document in (
        select labels.document from labels
        where labels.sentence is not null
    );
