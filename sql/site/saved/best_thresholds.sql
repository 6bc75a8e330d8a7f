-- The best threshold of each run
-- One row is a run where its F is highest. `evaluation` needs labels.
select
    run,
    threshold,
    precision,
    recall,
    max(f) as f,
    lost,
    missed
from evaluation
group by run;
