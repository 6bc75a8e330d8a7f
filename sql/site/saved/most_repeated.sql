-- The most repeated stories
-- One row is a first report. A repeat's `story_item` is the `item` of the report that it is folded under.
with counted as (
    select
        story_item,
        count(*) as repeats
    from novelty
    where story_item is not null
    group by story_item
    order by repeats desc
    limit 100
)

select
    novelty.run,
    novelty.topic,
    novelty.id,
    novelty.text,
    counted.repeats
from counted
inner join novelty on counted.story_item = novelty.item
order by counted.repeats desc;
