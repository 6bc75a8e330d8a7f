-- One row is a method of the last experiment, on one language at one level, at its best threshold.
create or replace view experiment_summary as
from store.experiment_summary;

-- One row is such a method at a threshold.
create or replace view experiment_curves as
from store.experiment_curves;

-- One row is the first method minus the second in one measure, with a 95% bootstrap interval over topics.
create or replace view experiment_comparisons as
from store.experiment_comparisons;
