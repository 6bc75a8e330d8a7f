-- Records that the run has scored each topic of `ranges` up to the end of its range.
merge into store.progress as progress
using ranges on progress.run = $run and progress.topic = ranges.topic
when matched then update set scored = ranges.stop
when not matched then insert (run, topic, scored) values ($run, ranges.topic, ranges.stop)
