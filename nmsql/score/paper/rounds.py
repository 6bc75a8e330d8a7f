"""Judging items under the paper's `delivered` history, a few blocks on each core at a time.

How far back a window reaches depends on verdicts not yet given, so each round multiplies on a guess. It keeps its items
up to the first for which the guess fell short, and that is never the first of the round.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from nmsql.score.lanes import across
from nmsql.score.paper import matrix
from nmsql.score.paper.delivery import History
from nmsql.score.paper.matrix import Block
from nmsql.score.paper.vectors import Vectors
from nmsql.score.stream import Stream
from nmsql.score.workers import cores

# How many blocks a core may get in a round, and how many items a round has.
MOST_BLOCKS = 3
FEWEST_ITEMS, FIRST_ITEMS, MOST_ITEMS = 16, 500, 16_000


@dataclass(frozen=True)
class Round:
    """Items that have just been judged, and the members of each history. `pairs` has all of theirs, and some more."""

    slots: np.ndarray
    pairs: pa.Table
    members: list[np.ndarray]


def rounds(stream: Stream, vectors: Vectors, thresholds: list[float], lowest: float) -> Iterator[Round]:
    """Each threshold has its own history, and they share the pairs, which are those from the `lowest` cosine up."""
    known = np.flatnonzero(~stream.column("is_pending"))
    histories = [History(stream, threshold, known) for threshold in thresholds]
    pending, size = stream.pending, FIRST_ITEMS
    while len(pending):
        slots = pending[:size]
        guess = np.minimum.reduce([history.guess_first(slots) for history in histories])
        candidates = _candidates(slots, int(guess.min()), histories)
        queries = vectors.queries(slots, guess, candidates, lowest)
        size = _next_size([query.block for query in queries], len(candidates) - len(slots))
        if len(queries) > (most := MOST_BLOCKS * cores()):  # A round's pairs are held in memory.
            is_kept = slots < queries[most].block.slots[0]
            queries, slots, guess = queries[:most], slots[is_kept], guess[is_kept]
        pairs = pa.concat_tables(across(lambda lane, query: query.pairs(lane), queries))

        is_close = (pairs["cosine"].to_numpy() >= vectors.repeating) & (pairs["slot"].to_numpy() <= slots[-1])
        slot, earlier, cosine = (column.to_numpy() for column in pairs.take(np.flatnonzero(is_close)).columns)
        outcomes = [history.walk(slots, slot, earlier, 1 - cosine) for history in histories]
        count = min(_covered(stream, slots, guess, members) for members in outcomes)
        yield Round(slots[:count], pairs, outcomes)
        for history, members in zip(histories, outcomes, strict=True):
            history.accept(slots[:count], members, was_cut_short=count < len(slots))
        pending = pending[count:]


def _candidates(slots: np.ndarray, first: int, histories: list[History]) -> np.ndarray:
    """The slots from `first` on that are in a history, or may enter one in this round."""
    held = np.concatenate([slots, *(history.members for history in histories)])
    reach = np.arange(first, slots[-1] + 1)
    return reach[np.isin(reach, held, kind="table")]


def _covered(stream: Stream, slots: np.ndarray, guess: np.ndarray, members: np.ndarray) -> int:
    """How many items come before the first whose window holds a member that the guess left out."""
    is_missed = np.searchsorted(members, stream.first(slots, members)) < np.searchsorted(members, guess)
    return int(is_missed.argmax()) if is_missed.any() else len(slots)


def _next_size(blocks: list[Block], history: int) -> int:
    """Enough items to be worth indexing their history for. More would make the guess looser."""
    items, work = sum(len(block.slots) for block in blocks), sum(block.work for block in blocks)
    a_block_each = 0.9 * cores() * matrix.BLOCK_WORK * items / max(work, 1)
    size = np.clip(history / 3, a_block_each, MOST_BLOCKS * a_block_each)
    return int(np.clip(size, FEWEST_ITEMS, MOST_ITEMS))
