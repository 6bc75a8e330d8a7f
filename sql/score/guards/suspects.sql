-- One row is a suspected repeat (`is_own`) or its best neighbour. `slot` is the suspect's, and `sentence` its own.
select
    close.slot,
    close.is_whole,
    close.is_crowded,
    unnest([true, false]) as is_own,
    unnest([close.slot, close.earlier]) as sentence
from close
semi join blend on close.slot = blend.slot and blend.score <= 0.55
where close.rank = 1
