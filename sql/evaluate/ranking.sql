-- One row is a labelled item of a run, from the lowest score up.
select
    topic,
    id,
    position,
    round(score, 9) as score,
    is_novel,
    label
from store.items
where run = $run and label is not null
order by round(score, 9), topic, position;
