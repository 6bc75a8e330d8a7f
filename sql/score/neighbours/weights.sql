-- One row is a term of a wanted sentence, in order, weighted by its prior and by its IDF in the sentence's window.
select counts.prior * ln((counts.history_size + 3) / (counts.df + 0.5)) as weight
from counts
