-- One row is a document under the default profile: how much of it is new, by characters, and the sentences that are.
-- Offsets are gathered before any text is read, so that a query for a few documents cuts only theirs.
create or replace view document_novelty as
with judged as (
    select
        evidence.run,
        evidence.document,
        [evidence.sentence, evidence.start, evidence.stop] as span,
        evidence.stop - evidence.start as characters,
        evidence.score > runs.threshold + 1e-9 as is_novel
    from store.evidence as evidence
    inner join store.runs as runs on evidence.run = runs.run
),

counted as (
    select
        run,
        document,
        count(is_novel) as sentences,
        count(*) filter (is_novel) as novel_sentences,
        sum(is_novel::integer * characters) / sum(characters) filter (is_novel is not null) as new_share,
        list(span) filter (is_novel) as spans
    from judged
    group by run, document
)

select
    counted.run,
    documents.topic,
    documents.id,
    counted.sentences,
    counted.novel_sentences,
    counted.new_share,
    array_to_string(
        [documents.text[span[2] + 1:span[3]] for span in list_sort(counted.spans)], ' '  -- noqa: RF02
    ) as new_text
from counted
inner join store.documents as documents on counted.document = documents.document;
