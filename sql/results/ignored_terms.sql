-- One row is a term of the vocabulary that the run never keeps.
select term
from store.words
where segmentation = $segmentation
except
select term
from store.run_terms
where run = $run
