-- One row counts `verdicts` at a threshold in one part of the labels. A part is a topic or, with `$stretches` over 1,
-- a stretch of the one topic's stream. With `$groups`, the topics are dealt into that many parts.
with parted as (
    select
        threshold,
        label,
        is_novel,
        case
            when $stretches > 1 then ntile($stretches) over (partition by threshold order by position)
            else dense_rank() over (order by topic)
        end as number
    from verdicts
)

select
    coalesce(number % $groups, number) as part,
    threshold,
    count(*) filter (label) as novel,
    count(*) filter (not label) as redundant,
    count(*) filter (label and not is_novel) as lost,
    count(*) filter (not label and is_novel) as missed
from parted
group by part, threshold
order by part, threshold;
