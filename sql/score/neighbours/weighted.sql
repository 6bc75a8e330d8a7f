-- One row is a term of a wanted sentence, weighted by its prior and by its IDF in the sentence's window.
select
    * exclude (history_size),
    prior * ln((history_size + 3) / (df + 0.5)) as weight
from postings
