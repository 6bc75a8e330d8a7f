-- One row is a repeat, with the first report that it is folded under, by the keys that the tables use.
-- A repeat follows its match, and its match's match, for as long as the cosines on the way lose at most 0.6 between
-- them. Beyond that it may have nothing in common with the first report, so it heads a story of its own.
create or replace view store.folds as
with recursive links as materialized (
    select
        scores.run,
        scores.document,
        coalesce(scores.sentence, -1) as sentence,
        scores.match_document,
        coalesce(scores.match_sentence, -1) as match_sentence,
        1 - scores.cosine as loss
    from store.scores as scores
    inner join store.runs as runs on scores.run = runs.run
    where scores.score <= runs.threshold + 1e-9 and scores.match_document is not null
),

walked as (
    select
        links.run,
        links.document,
        links.sentence,
        false as is_adrift,
        links.match_document as story_document,
        links.match_sentence as story_sentence,
        links.loss as drift
    from links
    anti join links as parents
        on
            links.run = parents.run
            and links.match_document = parents.document
            and links.match_sentence = parents.sentence
    union all
    select
        links.run,
        links.document,
        links.sentence,
        -- A plain copy always stays with its match. A repeat that heads a story has a null drift.
        links.loss > 1e-6 and coalesce(walked.drift + links.loss > 0.6, false) as heads_a_story,
        case when heads_a_story then links.document else walked.story_document end as story_document,
        case when heads_a_story then links.sentence else walked.story_sentence end as story_sentence,
        case when not heads_a_story then coalesce(walked.drift, 0) + links.loss end as drift
    from walked
    inner join links
        on walked.run = links.run and walked.document = links.match_document and walked.sentence = links.match_sentence
)

select
    run,
    document,
    sentence,
    story_document,
    story_sentence
from walked
where not is_adrift;
