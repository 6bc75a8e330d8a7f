-- One row is the verdict on an item of an incoming row, in order of arrival.
select
    novelty.run,
    novelty.topic,
    novelty.id,
    novelty.position,
    novelty.time,
    novelty.text,
    novelty.score,
    novelty.is_exact,
    novelty.is_novel,
    novelty.match_id,
    novelty.title,
    novelty.source,
    novelty.url,
    incoming.place as line,
    incoming.status
from novelty
inner join incoming on novelty.topic = incoming.topic and novelty.document_id = incoming.id
where novelty.run = $run
order by incoming.arrival, novelty.position;
