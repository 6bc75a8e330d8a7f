"""The paper's score: 1 minus the highest cosine with an item of the history."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa

from nmsql.score import postings
from nmsql.score.delivery import History
from nmsql.score.lanes import Lane, across
from nmsql.score.postings import Block
from nmsql.score.stream import Scores, Stream, is_novel
from nmsql.score.vectors import Vectors
from nmsql.score.workers import cores
from nmsql.settings import TOLERANCE

# Nine pairs in ten fall below this cosine, and nine best matches in ten lie above it. So the first search drops those
# pairs, and only the items that it leaves without a match are searched again.
LIKELY_COSINE = 0.18
# Under `delivered` history: the fewest and the most blocks that a core gets in a round, and the most items.
FEWEST_BLOCKS, MOST_BLOCKS, MOST_ITEMS = 2, 8, 16_000
# The pairs of several rounds are searched for best matches at once.
MOST_WAITING = 500_000


@dataclass(frozen=True)
class Round:
    """Items that have just been judged, their pairs, and the members of each history."""

    slots: np.ndarray
    pairs: pa.Table
    members: list[np.ndarray]


def score(stream: Stream, highest_threshold: float) -> Scores:
    vectors, scores = Vectors(stream, highest_threshold), Scores.blank(len(stream))

    def record_best(lane: Lane, pairs: pa.Table) -> None:
        if len(pairs):
            lane.give(pairs=pairs)
            scores.record(lane.numbers("score/paper/best"))

    def search(slots: np.ndarray, members: np.ndarray, lowest: float) -> None:
        blocks = vectors.blocks(slots, stream.first(slots, members), members)
        across(lambda lane, block: record_best(lane, vectors.pairs(lane, block, lowest)), blocks)

    pending = stream.pending
    if stream.settings.history == "seen":
        members = _distinct(stream) if stream.settings.is_unlimited else np.arange(len(stream))
        lowest = LIKELY_COSINE
        search(pending, members, lowest)
    else:
        lowest, is_member = min(LIKELY_COSINE, vectors.repeating), ~stream.column("is_pending")
        first = np.full(len(stream), len(stream))
        waiting: list[pa.Table] = []
        for done in _rounds(stream, vectors, [stream.settings.threshold], lowest):
            is_member[done.slots] = np.isin(done.slots, done.members[0], kind="table")
            first[done.slots] = stream.first(done.slots, done.members[0])
            slot, earlier = done.pairs["slot"].to_numpy(), done.pairs["earlier"].to_numpy()
            waiting.append(done.pairs.filter(is_member[earlier] & (earlier >= first[slot])))
            if sum(map(len, waiting)) > MOST_WAITING or done.slots[-1] == pending[-1]:
                shares = range(min(cores(), len(waiting)))
                across(record_best, [pa.concat_tables(waiting[at :: cores()]) for at in shares])
                waiting.clear()
        members = np.flatnonzero(is_member)
    search(pending[(scores.cosine[pending] < lowest + TOLERANCE) & ~vectors.is_bounded[pending]], members, 0)

    # A short cut finds every match that is close enough to make a repeat, but beyond that only some.
    is_bound = vectors.is_bounded & is_novel(scores.score, highest_threshold)
    scores.score[is_bound], scores.is_exact[is_bound], scores.match[is_bound] = 1, False, -1
    return scores


def sweep(stream: Stream, thresholds: list[float]) -> list[np.ndarray]:
    """For each threshold, which slots are delivered. Each has its own history, and they share the cosines."""
    vectors = Vectors(stream, max(thresholds))
    verdicts = [np.zeros(len(stream), dtype=bool) for _ in thresholds]
    for done in _rounds(stream, vectors, thresholds, vectors.repeating):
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


def _rounds(stream: Stream, vectors: Vectors, thresholds: list[float], lowest: float) -> Iterator[Round]:
    """Judge the pending items under `delivered` history, a few blocks on each core at a time.

    How far back a window reaches depends on verdicts not yet given, so each round multiplies on a guess. It keeps
    its items up to the first for which the guess fell short, and that is never the first of the round.
    """
    known = np.flatnonzero(~stream.column("is_pending"))
    histories = [History(stream, threshold, known) for threshold in thresholds]
    pending, size = stream.pending, 500
    while len(pending):
        slots = pending[:size]
        guess = np.minimum.reduce([history.guess_first(slots) for history in histories])
        is_candidate = np.zeros(slots[-1] + 1, dtype=bool)
        for held in (slots, *(history.members[history.members < slots[-1]] for history in histories)):
            is_candidate[held] = True
        candidates = guess.min() + np.flatnonzero(is_candidate[guess.min() :])
        blocks = vectors.blocks(slots, guess, candidates)
        size = _round_size(blocks, len(candidates) - len(slots))
        # A round's pairs are held in memory.
        blocks, left = blocks[: MOST_BLOCKS * cores()], blocks[MOST_BLOCKS * cores() :]
        pairs = pa.concat_tables(across(partial(vectors.pairs, lowest=lowest), blocks))
        slots = slots[slots < min((block.slots[0] for block in left), default=len(stream))]

        is_close = (pairs["cosine"].to_numpy() >= vectors.repeating) & (pairs["slot"].to_numpy() <= slots[-1])
        slot, earlier, cosine = (column.to_numpy() for column in pairs.filter(is_close).columns)
        outcomes = [history.walk(slots, slot, earlier, 1 - cosine) for history in histories]
        missed = np.logical_or.reduce(
            [
                np.searchsorted(members, stream.first(slots, members)) < np.searchsorted(members, guess[: len(slots)])
                for members in outcomes
            ]
        )
        count = int(missed.argmax()) if missed.any() else len(slots)
        yield Round(slots[:count], pairs, outcomes)
        for history, members in zip(histories, outcomes, strict=True):
            history.accept(slots[:count], members, was_cut_short=count < len(slots))
        pending = pending[count:]


def _round_size(blocks: list[Block], history: int) -> int:
    """Enough items to be worth indexing their history for. More would make the guess looser."""
    items, work = sum(len(block.slots) for block in blocks), sum(block.work for block in blocks)
    to_a_block_each = 0.9 * cores() * postings.BLOCK_WORK * items / max(work, 1)
    return int(
        np.clip(np.clip(history / 3, FEWEST_BLOCKS * to_a_block_each, MOST_BLOCKS * to_a_block_each), 16, MOST_ITEMS)
    )
