-- One row is a document under the default profile: how much of it is new, by characters, and the sentences that are.
create or replace view document_novelty as
select
    run,
    topic,
    document_id as id,
    count(score) as sentences,
    count(*) filter (is_novel) as novel_sentences,
    sum(is_novel::integer * (stop - start)) / sum(stop - start) filter (score is not null) as new_share,
    string_agg(text, ' ' order by sentence) filter (is_novel) as new_text
from sentence_novelty
group by run, topic, document_id;
