-- One row is a document made of the incoming rows that share a `group`, one sentence to a line.
-- Sentences whose ids are `DOCUMENT:N` keep those numbers, and others are numbered from 0.
with sentences as (
    select
        *,
        if(starts_with(id, "group" || ':'), try_cast(id[length("group") + 2:] as integer), null) as number,
        -- A row outside any group is a document of its own.
        if("group" is null, arrival, null) as loner
    from incoming
)

select
    min(place) as first_place,
    first(coalesce("group", id)) as id,
    topic,
    string_agg(regexp_replace(text, '\s*[\n\r]\s*', ' ', 'g'), chr(10) order by arrival) as text,
    string_agg(replace(tagged, chr(10), ' '), chr(10) order by arrival) as tagged,
    arg_min(title, arrival) as title,
    arg_min(source, arrival) as source,
    arg_min(url, arrival) as url,
    min(time) as time,
    if(
        count(distinct number) = count(*) and min(number) >= 0,
        list(number order by arrival),
        range(count(*))::integer[]
    ) as sentence_numbers,
    sentence_numbers as labelled_sentences,
    list(label order by arrival) as sentence_labels
from sentences
group by topic, "group", loner
order by min(arrival);
