-- The one row is true if no two incoming rows share a topic and an id. Hashes that collide only cost a closer look.
select count(*) = count(distinct hash(topic, id)) as are_unique
from incoming;
