"""The paper's score: 1 minus the highest cosine with an item of the history."""

from functools import partial

import numpy as np
import pyarrow as pa

from nmsql.score.lanes import Lane, across
from nmsql.score.paper.rounds import rounds
from nmsql.score.paper.vectors import Vectors
from nmsql.score.stream import Scores, Stream, is_novel
from nmsql.score.workers import cores
from nmsql.settings import TOLERANCE

# Most pairs fall below this cosine, and most best matches lie above it. So the first search drops those pairs, and
# only the items that it leaves without a match are searched again.
LIKELY_COSINE = 0.18
# The pairs of several rounds are searched for best matches at once.
MOST_WAITING = 500_000


def score(stream: Stream, highest_threshold: float) -> Scores:
    vectors, scores = Vectors(stream, highest_threshold), Scores.blank(len(stream))
    pending, lowest = stream.pending, min(LIKELY_COSINE, vectors.repeating)

    def search(slots: np.ndarray, members: np.ndarray, lowest: float) -> None:
        queries = vectors.queries(slots, stream.first(slots, members), members, lowest)
        across(lambda lane, query: _record_best(scores, lane, query.pairs(lane)), queries)

    if stream.settings.history == "seen":
        members = _distinct(stream) if stream.settings.is_unlimited else np.arange(len(stream))
        search(pending, members, lowest)
    else:
        members = _deliver(stream, vectors, scores, lowest)
    search(pending[(scores.cosine[pending] < lowest + TOLERANCE) & ~vectors.is_bounded[pending]], members, 0)

    # A short cut finds every match that is close enough to make a repeat, but beyond that only some.
    is_bound = vectors.is_bounded & is_novel(scores.score, highest_threshold)
    scores.score[is_bound], scores.is_exact[is_bound], scores.match[is_bound] = 1, False, -1
    return scores


def _deliver(stream: Stream, vectors: Vectors, scores: Scores, lowest: float) -> np.ndarray:
    """Record the best matches from the `lowest` cosine up, and return the slots that are delivered."""
    is_member = ~stream.column("is_pending")
    # Where each window begins. That of an item not yet judged holds nothing.
    first = np.full(len(stream), len(stream))
    waiting: list[pa.Table] = []
    for done in rounds(stream, vectors, [stream.settings.threshold], lowest):
        is_member[done.slots] = np.isin(done.slots, done.members[0], kind="table")
        first[done.slots] = stream.first(done.slots, done.members[0])
        slot, earlier = done.pairs["slot"].to_numpy(), done.pairs["earlier"].to_numpy()
        waiting.append(done.pairs.take(np.flatnonzero(is_member.take(earlier) & (earlier >= first.take(slot)))))
        if sum(map(len, waiting)) > MOST_WAITING or done.slots[-1] == stream.pending[-1]:
            shares = [pa.concat_tables(waiting[at :: cores()]) for at in range(min(cores(), len(waiting)))]
            across(partial(_record_best, scores), shares)
            waiting.clear()
    return np.flatnonzero(is_member)


def _record_best(scores: Scores, lane: Lane, pairs: pa.Table) -> None:
    if len(pairs):
        lane.give(pairs=pairs)
        scores.record(lane.numbers("score/paper/best"))


def sweep(stream: Stream, thresholds: list[float]) -> list[np.ndarray]:
    """For each threshold, which slots are delivered. Each has its own history, and they share the cosines."""
    vectors = Vectors(stream, max(thresholds))
    verdicts = [np.zeros(len(stream), dtype=bool) for _ in thresholds]
    for done in rounds(stream, vectors, thresholds, vectors.repeating):
        for delivered, members in zip(verdicts, done.members, strict=True):
            delivered[done.slots] = np.isin(done.slots, members, kind="table")
    return verdicts


def _distinct(stream: Stream) -> np.ndarray:
    """The slots of items that differ from all before them. Where nothing is forgotten, a copy adds no match."""
    segments = stream.segments["word_keys"].combine_chunks()
    words, offsets = segments.values.to_numpy().tobytes(), (segments.offsets.to_numpy() * 4).tolist()
    firsts: dict[tuple[int, bytes], int] = {}
    for slot, floor in enumerate(stream.floor.tolist()):
        firsts.setdefault((floor, words[offsets[slot] : offsets[slot + 1]]), slot)
    return np.fromiter(firsts.values(), dtype=np.int64)
