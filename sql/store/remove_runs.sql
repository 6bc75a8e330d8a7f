-- Deletes each run in `gone`, and then any segmentation that no run uses.
delete from store.runs
where run in (select gone.run from gone);
delete from store.progress
where run in (select gone.run from gone);
delete from store.scores
where run in (select gone.run from gone);
delete from store.evidence
where run in (select gone.run from gone);
delete from store.sweeps
where run in (select gone.run from gone);

delete from store.segmentations
where segmentation not in (select runs.segmentation from store.runs as runs);
delete from store.words
where segmentation not in (select runs.segmentation from store.runs as runs);
delete from store.segments
where segmentation not in (select runs.segmentation from store.runs as runs);
