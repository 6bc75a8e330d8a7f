-- One row is a run at a threshold. `novel` and `redundant` count labels; `lost` is the news that was hidden, and
-- `missed` the repeats that were shown. `is_own` marks the threshold that the run uses.
create or replace view evaluation as
select
    measures.run,
    measures.threshold,
    measures.precision,
    measures.recall,
    measures.f,
    measures.redundancy_precision,
    measures.redundancy_recall,
    measures.redundancy_f,
    measures.mean_f,
    measures.mean_redundancy_f,
    measures.topics,
    measures.labelled,
    measures.novel,
    measures.redundant,
    measures.lost,
    measures.missed,
    measures.threshold = runs.threshold as is_own
from store.measures as measures
inner join store.runs as runs on measures.run = runs.run
where measures.threshold is not null
order by measures.run, measures.threshold;

-- One row is a topic of a run at a threshold.
create or replace view topic_evaluation as
select
    measures.run,
    measures.topic,
    measures.threshold,
    measures.precision,
    measures.recall,
    measures.f,
    measures.redundancy_precision,
    measures.redundancy_recall,
    measures.redundancy_f,
    measures.labelled,
    measures.novel,
    measures.redundant,
    measures.lost,
    measures.missed,
    measures.threshold = runs.threshold as is_own
from store.topic_measures as measures
inner join store.runs as runs on measures.run = runs.run
where measures.threshold is not null
order by measures.run, measures.topic, measures.threshold;

-- One row is what calling every item of a run novel would score. Its redundancy measures are all 0.
-- `redundant_share` is the redundancy precision of a guess.
create or replace view baseline as
select
    run,
    precision,
    recall,
    f,
    mean_f,
    redundant_share,
    topics,
    labelled,
    novel,
    redundant
from store.measures
where threshold is null
order by run;
