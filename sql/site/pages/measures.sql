-- One row is a run at its own threshold.
select
    evaluation.*,  -- noqa: AM04
    runs.level,
    (
        select count(*) = 1 from evaluation as points
        where points.run = runs.run
    ) as is_single,
    average_precision.pooled as average_precision
from evaluation
inner join runs on evaluation.run = runs.run
left join average_precision on evaluation.run = average_precision.run
where evaluation.is_own
order by runs.level, runs.run != 'default', runs.run;
