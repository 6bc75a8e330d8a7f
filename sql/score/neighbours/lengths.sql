-- One row is a wanted sentence, with the squared length of its vector.
-- Its terms that weigh `heavy` or more hold most of that. The factor keeps equal weights on the heavy side.
select
    slot,
    sum(weight * weight) as squared,
    0.9999 * squared / sum(weight) as heavy
from weighted
group by slot
