-- One row is an hour of a topic that spans under three days, a day of a longer one, or a fortieth of one with no dates.
with spans as (
    select
        stream,
        count(*) as items,
        max(sort_time) - min(sort_time) as span
    from keys
    group by stream
)

select
    keys.stream,
    min(keys.item) as first_item,
    max(keys.item) as last_item,
    if(spans.span < interval 3 day, date_trunc('hour', keys.sort_time), date_trunc('day', keys.sort_time)) as period,
    count(*) as items,
    count(*) filter (keys.is_novel) as novel
from keys
inner join spans on keys.stream = spans.stream
group by keys.stream, period, if(spans.span is null, keys.position::bigint * 40 // spans.items, 0)
order by keys.stream, first_item;
