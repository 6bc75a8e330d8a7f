-- One row is a row of `signals`, blended into a score. `weights` is one row, with a column for each fitted weight.
select
    signals.slot,
    round(1 / (1 + exp(-(
        weights.bias
        + weights.cosine * signals.cosine
        + weights.coverage * signals.coverage
        + weights.new_figures * signals.new_figures
        + weights.unseen_figures * signals.unseen_figures
        + weights.unseen_dates * signals.unseen_dates
        + weights.unseen_names * signals.unseen_names
        + weights.other_date * signals.other_date
    ))), 9) as score
from signals
cross join weights
