-- One row is the arrival of an incoming row that is not here already, with the same id and text.
select arrival
from incoming
qualify id is null or row_number() over (partition by topic, id, text order by arrival) = 1
order by arrival;
