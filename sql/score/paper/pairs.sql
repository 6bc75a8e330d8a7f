-- One row is an item of `block` and an earlier item that shares a term with it, with their cosine (equation 1).
-- `first` is the earliest slot that the item can see.
select
    block.slot,
    history.slot as earlier,
    sum(block.weight * history.weight) as cosine
from history
inner join block on history.term_key = block.term_key and history.slot < block.slot and history.slot >= block.first
group by block.slot, history.slot
