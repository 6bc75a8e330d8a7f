"""The paper's score: 1 minus the highest cosine with an item of the history."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from nmsql.score.delivery import History
from nmsql.score.lanes import Lane, across
from nmsql.score.stream import Scores, Stream, is_novel
from nmsql.score.vectors import Vectors
from nmsql.score.workers import cores
from nmsql.settings import TOLERANCE


@dataclass(frozen=True)
class Round:
    """Some items whose cosines now wait in the lanes, a block to a lane, and the members of each history."""

    blocks: list[np.ndarray]
    members: list[np.ndarray]


def score(stream: Stream, highest_threshold: float) -> Scores:
    vectors, scores = Vectors(stream, highest_threshold), Scores.blank(len(stream))

    def best(lane: Lane, job: tuple[np.ndarray, np.ndarray]) -> None:
        block, members = job
        if len(block):
            first = stream.first(block, members)
            members = members[np.searchsorted(members, first[0]) : np.searchsorted(members, block[-1])]
            windows = pa.table({"slot": block.astype(np.int32), "first": first.astype(np.int32)})
            lane.give(windows=windows, members=pa.table({"slot": members.astype(np.int32)}))
            scores.record(lane.fetch("score/paper/best"))

    def block_of_seen(lane: Lane, block: np.ndarray) -> None:
        vectors.multiply(lane, block, stream.first(block, members), members)
        best(lane, (block, members))

    if stream.settings.history == "seen":
        members = _distinct(stream) if stream.settings.is_unlimited else np.arange(len(stream))
        across(block_of_seen, list(_blocks(stream, vectors, stream.pending)))
    else:
        for done in _rounds(stream, vectors, [stream.settings.threshold]):
            across(best, [(block, done.members[0]) for block in done.blocks])

    # A short cut finds every match that is close enough to make a repeat, but beyond that only some.
    is_bound = vectors.is_bounded & is_novel(scores.score, highest_threshold)
    scores.score[is_bound], scores.is_exact[is_bound], scores.match[is_bound] = 1, False, -1
    return scores


def sweep(stream: Stream, thresholds: list[float]) -> list[np.ndarray]:
    """For each threshold, which slots are delivered. Each has its own history, and they share the cosines."""
    verdicts = [np.zeros(len(stream), dtype=bool) for _ in thresholds]
    for done in _rounds(stream, Vectors(stream, max(thresholds)), thresholds):
        slots = np.concatenate(done.blocks)
        for delivered, members in zip(verdicts, done.members, strict=True):
            delivered[slots] = np.isin(slots, members)
    return verdicts


def _blocks(stream: Stream, vectors: Vectors, slots: np.ndarray) -> Iterator[np.ndarray]:
    at = 0
    while at < len(slots):
        reach = slots[at] - stream.floor[slots[at]] + 1000
        size = vectors.block_size(slots[at], min(reach, stream.settings.window or reach))
        yield slots[at : at + size]
        at += size


def _distinct(stream: Stream) -> np.ndarray:
    """The slots of items that differ from all before them. Where nothing is forgotten, a copy adds no match."""
    segments = stream.segments["word_keys"].combine_chunks()
    words, offsets = segments.values.to_numpy().tobytes(), (segments.offsets.to_numpy() * 4).tolist()
    firsts: dict[tuple[int, bytes], int] = {}
    for slot, floor in enumerate(stream.floor.tolist()):
        firsts.setdefault((floor, words[offsets[slot] : offsets[slot + 1]]), slot)
    return np.fromiter(firsts.values(), dtype=np.int64)


def _rounds(stream: Stream, vectors: Vectors, thresholds: list[float]) -> Iterator[Round]:
    """Judge the pending items under `delivered` history, a block on each core at a time.

    How far back a window reaches depends on verdicts not yet given, so each round multiplies on a guess. It keeps
    its items up to the first for which the guess fell short, and that is never the first of the round.
    """
    known = np.flatnonzero(~stream.column("is_pending"))
    histories = [History(stream, threshold, known) for threshold in thresholds]
    pending = stream.pending
    while len(pending):
        blocks = [block for _, block in zip(range(cores()), _blocks(stream, vectors, pending), strict=False)]
        slots = np.concatenate(blocks)
        guess = np.minimum.reduce([history.guess_first(slots) for history in histories])
        pairs = _close_pairs(vectors, blocks, guess, histories)
        outcomes = [history.walk(slots, *pairs) for history in histories]
        missed = np.logical_or.reduce(
            [
                np.searchsorted(members, stream.first(slots, members)) < np.searchsorted(members, guess)
                for members in outcomes
            ]
        )
        count = int(missed.argmax()) if missed.any() else len(slots)
        yield Round([block[block <= slots[count - 1]] for block in blocks], outcomes)
        for history, members in zip(histories, outcomes, strict=True):
            history.accept(slots[:count], members, was_cut_short=count < len(slots))
        pending = pending[count:]


def _close_pairs(
    vectors: Vectors, blocks: list[np.ndarray], guess: np.ndarray, histories: list[History]
) -> list[np.ndarray]:
    """Multiply the blocks, and return the slot, earlier slot and score of each pair that could make a repeat."""
    slots = np.concatenate(blocks)
    candidates = np.unique(np.concatenate([slots, *(history.members for history in histories)]))
    highest = max(history.threshold for history in histories) + TOLERANCE

    def multiply(lane: Lane, block: np.ndarray) -> pa.Table:
        vectors.multiply(lane, block, guess[np.searchsorted(slots, block)], candidates)
        return lane.fetch("score/paper/repeating", highest=highest)

    return [column.to_numpy() for column in pa.concat_tables(across(multiply, blocks)).columns]
