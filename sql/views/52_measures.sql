-- One row is the paper's equations 2 to 5 for a row of `store.confusion`.
-- Precision over no items is 0. A topic with no item of a class has no measures for that class.
create or replace view store.topic_measures as
select
    run,
    topic,
    threshold,
    case when novel > 0 then (novel - lost) / greatest(novel - lost + missed, 1) end as precision,
    case when novel > 0 then (novel - lost) / novel end as recall,
    case when novel > 0 then 2 * (novel - lost) / (2 * novel - lost + missed) end as f,
    case
        when redundant > 0 then (redundant - missed) / greatest(redundant - missed + lost, 1)
    end as redundancy_precision,
    case when redundant > 0 then (redundant - missed) / redundant end as redundancy_recall,
    case when redundant > 0 then 2 * (redundant - missed) / (2 * redundant - missed + lost) end as redundancy_f,
    novel + redundant as labelled,
    novel,
    redundant,
    lost,
    missed
from store.confusion;

-- One row averages those over topics. `f` is the paper's, the harmonic mean of the averages; `mean_f` is TREC's.
create or replace view store.measures as
select
    run,
    threshold,
    avg(precision) as precision,
    avg(recall) as recall,
    2 * avg(precision) * avg(recall) / greatest(avg(precision + recall), 1e-300) as f,
    avg(redundancy_precision) as redundancy_precision,
    avg(redundancy_recall) as redundancy_recall,
    2 * avg(redundancy_precision) * avg(redundancy_recall)
    / greatest(avg(redundancy_precision + redundancy_recall), 1e-300) as redundancy_f,
    avg(f) as mean_f,
    avg(redundancy_f) as mean_redundancy_f,
    avg(redundant / labelled) filter (redundant > 0) as redundant_share,
    count(*) as topics,
    sum(labelled)::bigint as labelled,
    sum(novel)::bigint as novel,
    sum(redundant)::bigint as redundant,
    sum(lost)::bigint as lost,
    sum(missed)::bigint as missed
from store.topic_measures
group by run, threshold;
