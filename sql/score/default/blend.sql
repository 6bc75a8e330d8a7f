-- One row is a row of `signals`, with its score. `weights` is one row, with a column for each fitted weight.
select
    signals.slot,
    1 / (1 + exp(-(weights.bias + weights.cosine * signals.cosine + weights.coverage * signals.coverage))) as score
from signals
cross join weights
