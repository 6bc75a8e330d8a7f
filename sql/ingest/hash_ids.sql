-- One row is a hash of an incoming row's topic and id.
select hash(topic, id) as digest
from incoming;
