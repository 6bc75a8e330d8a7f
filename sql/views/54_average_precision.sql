-- One row is the average precision of redundancy in a topic of a run or, with a null topic, in all of them pooled.
-- Items rank from the lowest score up. Those that tie are taken in one step, as scikit-learn takes them.
create or replace view store.average_precisions as
with steps as (
    select
        run,
        topic,
        round(score, 9) as step,
        count(*) as items,
        count(*) filter (not label) as redundant
    from store.labelled
    group by grouping sets ((run, topic, step), (run, step))
),

ranked as (
    select
        run,
        topic,
        redundant,
        sum(redundant) over so_far / sum(items) over so_far as precision
    from steps
    window so_far as (partition by run, topic order by step)
)

select
    run,
    topic,
    sum(redundant * precision) / nullif(sum(redundant), 0) as average_precision
from ranked
group by run, topic;

-- One row is a topic of a run.
create or replace view topic_average_precision as
select
    run,
    topic,
    average_precision
from store.average_precisions
where topic is not null
order by run, topic;

-- One row is a run.
create or replace view average_precision as
select
    run,
    max(average_precision) filter (topic is null) as pooled,
    avg(average_precision) filter (topic is not null) as mean_over_topics
from store.average_precisions
group by run
order by run;
