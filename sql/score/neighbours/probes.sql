-- One row is a key term, through which a sentence looks for neighbours: a heavy term, or a rare one.
-- It proposes the latest `count` sentences that have it.
select
    weighted.slot,
    weighted.reached,
    -- Whole numbers add up to the same in any order, so ties stay ties.
    (weighted.weight * 1024)::integer as weight,
    least(weighted.df, $most)::integer as count,
    weighted.df > $most as is_cut_short
from weighted
inner join lengths on weighted.slot = lengths.slot
where weighted.df > 0 and (weighted.df <= 8 or weighted.weight >= lengths.heavy)
order by weighted.slot
