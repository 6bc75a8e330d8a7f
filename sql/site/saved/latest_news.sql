-- The latest news
-- One row is a novel item of any run, newest first. `novelty` has a row for each item in each run.
select
    run,
    topic,
    time,
    source,
    id,
    text,
    round(score, 2) as score
from novelty
where is_novel
order by time desc
limit 100;
