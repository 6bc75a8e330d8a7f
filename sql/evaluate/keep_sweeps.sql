-- Stores `verdicts` in place of whatever was left of earlier sweeps at their thresholds.
delete from store.sweeps as sweeps
using verdicts
where
    sweeps.run = verdicts.run
    and sweeps.threshold = verdicts.threshold
    and sweeps.document = verdicts.document;

insert into store.sweeps by name
select
    run,
    threshold,
    document,
    sentence,
    is_novel
from verdicts;
