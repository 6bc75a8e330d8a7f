-- One row is a topic and the first position in it that an edited text or a changed time disturbs.
with new_times as (
    select
        changes.topic,
        min(incoming.time) as time
    from changes
    inner join incoming on changes.arrival = incoming.arrival
    where changes.is_moved
    group by changes.topic
),

positions as (
    select
        topic,
        position
    from changes
    where is_edited or is_moved
    union all
    select
        documents.topic,
        documents.position
    from store.documents as documents
    inner join new_times on documents.topic = new_times.topic and documents.sort_time > new_times.time
)

select
    topic,
    min(position) as position
from positions
group by topic;
