-- One row is a word, with the prior weight of its kind.
select
    *,
    case when tag = 'light' then 0.3 else 1.0 end::double as prior
from words
