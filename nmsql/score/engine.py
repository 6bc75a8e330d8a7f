"""Bringing a run up to date: segment, score and store, batch by batch."""

from collections import deque
from concurrent.futures import Future
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from nmsql.errors import NmsqlError
from nmsql.progress import Progress
from nmsql.score import batches, default, paper, segmenting, stream
from nmsql.score.batches import Batch
from nmsql.score.runs import Run
from nmsql.score.stream import Stream
from nmsql.score.vocabulary import KeptWords, Vocabulary
from nmsql.score.workers import Workers
from nmsql.store import tables
from nmsql.store.connection import Connection

BATCHES_AHEAD = 2


@dataclass(frozen=True)
class Scored:
    """A batch's rows for `store.scores`, with their `topic` and sentences numbered from 0 in it, and its evidence."""

    scores: pa.Table
    evidence: pa.Table | None


def catch_up(connection: Connection, run: Run, workers: Workers, progress: Progress) -> tuple[int, int]:
    """Score what the run has not scored. Returns how many items that was, and how many of them are novel."""
    todo = batches.pending(connection, run)
    if (
        todo
        and run.settings.within
        and not connection.execute("from store.documents where time not null limit 1").fetchall()
    ):
        raise NmsqlError("--within needs times, and no document has one. Name their column with `ingest --time`.")
    total, done, items, novel = sum(batch.documents for batch in todo), 0, 0, 0
    # The threshold up to which a search with no limit on history has to be sure.
    sure_to = run.highest_threshold if run.highest_threshold < 1 else run.settings.threshold
    vocabulary, kept = Vocabulary(connection, run.segmentation), KeptWords(connection, run.name)
    scorers = workers.scorers(is_large_job=len(todo) > 1)
    cutting: deque[list[segmenting.Task]] = deque()
    scoring: deque[tuple[Batch, Future[Scored]]] = deque()

    def write_until(left: int) -> None:
        nonlocal done, items, novel
        while len(scoring) > left:
            batch, future = scoring.popleft()
            scored = future.result()
            _write(connection, run, batch, scored, sure_to)
            done, items = done + batch.documents, items + len(scored.scores)
            novel += int(stream.is_novel(scored.scores["score"].to_numpy(), run.settings.threshold).sum())
            progress("Scoring", done, total)

    for index, batch in enumerate(todo):
        # The next batches are segmented while this one is scored.
        for ahead in todo[index + len(cutting) : index + 1 + BATCHES_AHEAD]:
            cutting.append(segmenting.start(connection, run, ahead, workers, is_first=ahead is todo[0]))
        progress("Scoring", done, total)  # Not sooner: a progress bar is a thread, and would rule out a fork.
        segmenting.store(connection, vocabulary, cutting.popleft())
        if run.settings.history == "delivered" and batch["start"][0] > 0:
            write_until(0)  # Its history is in the verdicts of the batch before it.
        taken_cores = workers.local_segmenters if any(cutting) else 0
        scoring.append((batch, scorers.submit(score, stream.read(connection, run, batch, kept), sure_to, taken_cores)))
        write_until(workers.scoring_ahead)
    write_until(0)
    return items, novel


def score(items: Stream, sure_to: float, taken_cores: int = 0) -> Scored:
    """Score a stream's pending items. This needs no database file, so it can run on another machine."""
    if items.settings.is_paper:
        scores, evidence = paper.score(items, sure_to), None
    else:
        scores, evidence = default.score(items, taken_cores)
    slots, by_sentence = items.pending, items.settings.level == "sentence"
    topic, document, sentence = (items.column(name) for name in ("topic", "document", "sentence"))
    match = scores.match[slots]
    is_unmatched, is_document = match < 0, np.full(len(slots), not by_sentence)
    begins_document = np.diff(document[slots], prepend=-1, append=-1) != 0
    in_topic = np.arange(len(slots)) - np.searchsorted(topic[slots], topic[slots])
    rows = {
        "topic": topic[slots],
        "document": document[slots],
        "sentence": pa.array(sentence[slots], mask=is_document),
        "start": items.column("start")[slots],
        "stop": items.segments["stop"].to_numpy()[items.bounds[slots + 1] - 1],
        "is_whole": begins_document[:-1] & begins_document[1:],
        "position": in_topic if by_sentence else items.column("position")[slots],
        "score": scores.score[slots],
        "is_exact": scores.is_exact[slots],
        "match_document": pa.array(document[match], mask=is_unmatched),
        "match_sentence": pa.array(sentence[match], mask=is_unmatched | is_document),
        "cosine": pa.array(scores.cosine[slots], mask=is_unmatched),
    }
    return Scored(pa.table(rows), evidence)


def _write(connection: Connection, run: Run, batch: Batch, scored: Scored, sure_to: float) -> None:
    rows = scored.scores
    if run.settings.level == "sentence" and batch["start"].any():
        found = tables.run(connection, "score/next_positions", {"run": run.name}, ranges=batch.ranges)
        offsets = np.zeros(len(batch.ranges), dtype=np.int64)
        offsets[found["number"].to_numpy()] = found["position"].to_numpy()
        positions = rows["position"].to_numpy() + offsets[rows["topic"].to_numpy()]
        rows = rows.drop_columns("position").append_column("position", pa.array(positions))
    tables.append(connection, "scores", rows.drop_columns("topic"), run=run.name)
    if scored.evidence is not None:
        tables.append(connection, "evidence", scored.evidence, run=run.name)
    tables.run(connection, "score/advance", {"run": run.name}, ranges=batch.ranges)
    if run.settings.is_paper and not rows["is_exact"].to_numpy().all():
        connection.execute("update store.runs set highest_threshold = ? where run = ?", [sure_to, run.name])
