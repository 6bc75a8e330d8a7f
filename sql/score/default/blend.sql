-- One row is a row of `signals`, blended into a score. `weights` is one row, with a column for each fitted weight.
with summed as (
    select
        signals.slot,
        signals.is_excerpt,
        weights.bias
        + weights.coverage * signals.coverage
        + weights.cosine * signals.cosine
        + weights.familiarity * signals.familiarity
        + weights.new_figures * signals.new_figures
        + weights.unseen_figures * signals.unseen_figures
        + weights.unseen_dates * signals.unseen_dates
        + weights.unseen_names * signals.unseen_names
        + weights.other_date * signals.other_date
        + weights.pair * signals.pair
        + weights.pair_coverage * signals.pair_coverage
        + weights.pair_reuse * signals.pair_reuse
        + weights.pair_overlap * signals.pair_overlap as log_odds
    from signals
    cross join weights
)

select
    slot,
    -- An excerpt of an earlier sentence, or a join of several, is a repeat however much more they said.
    round(least(1 / (1 + exp(least(-log_odds, 700))), case when is_excerpt then 0.45 else 1 end), 9) as score
from summed
