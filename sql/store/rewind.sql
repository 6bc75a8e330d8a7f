-- Forgets what every run concluded about each topic in `disturbed`, from its position on.
-- One row of `stale` is a document that must be scored again.
create or replace temporary table stale as
select documents.document
from store.documents as documents
inner join disturbed on documents.topic = disturbed.topic and documents.position >= disturbed.position;

delete from store.scores as scores using stale
where scores.document = stale.document;
delete from store.evidence as evidence using stale
where evidence.document = stale.document;
delete from store.sweeps as sweeps using stale
where sweeps.document = stale.document;

update store.progress as progress set scored = disturbed.position
from disturbed
where progress.topic = disturbed.topic and progress.scored > disturbed.position;

drop table stale;
