-- One row is an item with its best match among `pairs`. The score is 1 minus their cosine.
select
    slot,
    -- Of matches that are equal but for rounding, the earliest.
    arg_max(earlier, cosine + (slot - earlier) * 1e-14) as match,
    round(least(max(cosine), 1), 12) as cosine,
    round(greatest(1 - max(cosine), 0), 12) as score
from pairs
group by slot
