-- One row is a range that does not begin its topic, with the position that its first sentence is to get.
select
    ranges.number,
    max(scores.position) + 1 as position
from ranges
inner join store.documents as documents on ranges.topic = documents.topic and ranges.start - 1 = documents.position
inner join store.scores as scores on documents.document = scores.document and scores.run = $run
group by ranges.number
