-- One row is a range, in order, with the first position that its first document can see in time.
with horizons as (
    select
        ranges.number,
        ranges.topic,
        documents.sort_time - to_seconds($within) as horizon
    from ranges
    inner join store.documents as documents on ranges.topic = documents.topic and ranges.start = documents.position
)

select min(documents.position) as earliest
from horizons
inner join store.documents as documents
    on horizons.topic = documents.topic and (horizons.horizon is null or horizons.horizon <= documents.sort_time)
group by horizons.number
order by horizons.number
