-- One row is the id of an incoming row, in order of arrival. A row that brought none is named after what identifies
-- it, and after which occurrence of that it is in its file: so a reload changes nothing, and a true repeat survives.
with digested as (
    select
        arrival,
        file,
        id,
        case
            when id is null then left(md5(concat_ws(
                chr(31),
                coalesce(topic, 'default'),
                coalesce(epoch_us(time)::varchar, list_extract($names, file + 1), ''),
                coalesce(source, ''),
                text
            )), 16)
        end as digest
    from incoming
),

counted as (
    select
        arrival,
        id,
        digest,
        row_number() over (partition by file, digest order by arrival) as occurrence
    from digested
)

select coalesce(id, if(occurrence = 1, digest, digest || '-' || occurrence)) as id
from counted
order by arrival;
