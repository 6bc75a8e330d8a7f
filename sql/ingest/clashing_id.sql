-- The one row, if any, is the first id that has two texts in one file.
with compared as (
    select
        file,
        id,
        arrival,
        place,
        first_value(place) over same_id as first_place,
        text != first_value(text) over same_id as differs
    from incoming
    window same_id as (partition by file, topic, id order by arrival)
)

select
    file,
    id,
    first_place,
    place
from compared
where differs
order by arrival
limit 1;
