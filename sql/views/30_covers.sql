-- One row is an earlier segment that covers a segment of an item, under the keys that the tables use.
-- The default profile finds a few for each sentence. Under the paper's profiles it is the item's one match.
create or replace view store.covers as
select
    run,
    document,
    sentence,
    generate_subscripts(earlier_documents, 1) as rank,
    unnest(earlier_documents) as earlier_document,
    unnest(earlier_sentences) as earlier_sentence
from store.evidence
union all
select
    scores.run,
    scores.document,
    coalesce(scores.sentence, 0) as sentence,
    1 as rank,
    scores.match_document as earlier_document,
    coalesce(scores.match_sentence, 0) as earlier_sentence
from store.scores as scores
inner join store.runs as runs on scores.run = runs.run
where runs.profile != 'default' and scores.match_document is not null;
