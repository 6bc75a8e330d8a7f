-- One row is a pair so close that its item is a repeat at the $highest threshold, if the earlier one is in history.
select
    slot,
    earlier,
    round(greatest(1 - cosine, 0), 12) as score
from pairs
where cosine >= 1 - $highest - 1e-11
