-- One row is a term of a wanted sentence, weighted by its prior and by its IDF in the sentence's window.
select
    slot,
    term_key,
    prior,
    is_figure,
    is_date,
    is_name,
    df,
    reached,
    (prior) * ln((history_size + 3) / (df + 0.5)) as weight
from postings
