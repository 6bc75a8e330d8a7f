-- One row is a run at its best among `$thresholds`. Of those that do equally well, the lowest is named.
with best as (
    select
        run,
        max(f) as best_f,
        first(threshold order by round(f, 9) desc, threshold asc) filter (f is not null) as best_threshold,
        max(redundancy_f) as best_redundancy_f,
        first(threshold order by round(redundancy_f, 9) desc, threshold asc)
        filter (redundancy_f is not null) as best_redundancy_threshold
    from evaluation
    where run = $run and list_contains($thresholds, threshold)
    group by run
)

select
    best.best_f,
    best.best_threshold,
    best.best_redundancy_f,
    best.best_redundancy_threshold,
    average_precision.pooled as average_precision,
    baseline.precision as baseline_precision,
    baseline.f as baseline_f,
    baseline.redundant_share,
    baseline.topics,
    baseline.labelled,
    baseline.redundant
from best
inner join average_precision on best.run = average_precision.run
inner join baseline on best.run = baseline.run;
