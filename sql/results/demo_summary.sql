-- One row is a run at its own threshold, or the baseline of a level.
select
    evaluation.run,
    runs.level,
    evaluation.precision,
    evaluation.recall,
    evaluation.f,
    evaluation.redundancy_precision,
    evaluation.redundancy_recall,
    evaluation.redundancy_f
from evaluation
inner join runs on evaluation.run = runs.run
where evaluation.is_own
union all
select distinct
    '(all novel)' as run,
    runs.level,
    round(baseline.precision, 9) as precision,
    baseline.recall,
    round(baseline.f, 9) as f,
    null as redundancy_precision,
    null as redundancy_recall,
    null as redundancy_f
from baseline
inner join runs on baseline.run = runs.run
order by level asc, f desc
