-- One row is a digest of what identifies an incoming row that has no id, in order of arrival.
select
    left(md5(concat_ws(
        chr(31),
        coalesce(topic, 'default'),
        coalesce(epoch_us(time)::varchar, list_extract($names, file + 1)),
        coalesce(source, ''),
        text
    )), 16) as digest
from incoming;
