-- The one row sums up the repeats folded under an item, and lists a page of their keys.
-- Stories are stored at the run's own threshold. At another they are walked here, by the rule of `store.folds`.
with recursive members (item, drift) as (
    select
        item,
        null as drift
    from novelty
    where story_item = $item and $is_own
    union all
    select
        $item as item,
        0 as drift
    where not $is_own
    union all
    select
        novelty.item,
        members.drift + 1 - novelty.cosine as drift
    from members
    cross join novelty on members.item = novelty.match_item
    where
        members.drift is not null
        and novelty.score <= $cut
        and (novelty.cosine >= 1 - 1e-6 or members.drift + 1 - novelty.cosine <= 0.6)
),

repeats as materialized (
    select
        novelty.item,
        novelty.source,
        novelty.time
    from members
    cross join novelty on members.item = novelty.item
    where members.item != $item
),

listed as (
    select item
    from repeats
    order by item
    limit $limit offset $offset
)

select
    count(*) as count,
    max(repeats.time) as last_seen,
    json_group_array(distinct repeats.source) as sources,
    (select json_group_array(listed.item) from listed) as items
from repeats;
