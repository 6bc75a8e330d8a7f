-- One row is an item with its best match among the `members` of its window. The score is 1 minus their cosine.
select
    pairs.slot,
    -- Of matches that are equal but for rounding, the earliest.
    arg_max(pairs.earlier, pairs.cosine + (pairs.slot - pairs.earlier) * 1e-14) as match,
    round(least(max(pairs.cosine), 1), 12) as cosine,
    round(greatest(1 - max(pairs.cosine), 0), 12) as score
from pairs
inner join windows on pairs.slot = windows.slot
inner join members on pairs.earlier = members.slot
where pairs.earlier >= windows.first
group by pairs.slot
