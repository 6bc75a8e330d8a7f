-- The one row, if any, is a file that numbers its rows from 0 or 1, and whose numbers mostly belong to quite other
-- texts, stored or in an earlier file. Those are new rows under reused numbers, far more likely than edits.
with numbered_files as (
    select file
    from incoming
    group by file
    having count(try_cast(id as integer)) = count(*) and max(try_cast(id as integer)) <= count(*)
),

versions as (
    select
        -1 as file,
        documents.topic,
        documents.id,
        left(documents.text, 100) as opening
    from store.documents as documents
    semi join incoming on documents.topic = incoming.topic and documents.id = incoming.id
    union all
    select
        file,
        topic,
        id,
        left(text, 100) as opening
    from incoming
),

successions as (
    select
        file,
        opening,
        lag(opening) over (partition by topic, id order by file) as earlier
    from versions
),

judged as (
    select
        file,
        case
            when contains(opening, earlier) or contains(earlier, opening) then false
            else levenshtein(opening, earlier) > 0.5 * greatest(length(opening), length(earlier))
        end as is_unrelated
    from successions
    where earlier is not null
)

select
    judged.file,
    count_if(judged.is_unrelated) as unrelated
from judged
semi join numbered_files on judged.file = numbered_files.file
group by judged.file
having count_if(judged.is_unrelated) >= greatest(2, 0.6 * count(*))
order by judged.file
limit 1;
