-- One row is a topic and the first position in it of a document in `gone`.
select
    topic,
    min(position) as position
from gone
group by topic;
