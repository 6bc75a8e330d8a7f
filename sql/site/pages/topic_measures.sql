-- One row is a topic of a run at the run's own threshold, those with the most lost news first.
select
    measures.*,  -- noqa: AM04
    precisions.average_precision
from topic_evaluation as measures
left join topic_average_precision as precisions on measures.run = precisions.run and measures.topic = precisions.topic
where measures.run = $run and measures.is_own = 1
order by measures.lost desc, measures.missed desc, measures.topic asc
limit $limit offset $offset;
