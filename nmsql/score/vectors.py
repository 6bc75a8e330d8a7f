"""The term-item matrix of a stream under the paper's weighting, and the query that multiplies blocks of it."""

from functools import cached_property

import numpy as np
import pyarrow as pa

from nmsql.score.lanes import Lane, across
from nmsql.score.stream import Stream
from nmsql.score.workers import cores
from nmsql.settings import TOLERANCE

# With no limit on history, a topic's first documents are still compared in full, so that small topics are exact.
EXACT_DOCUMENTS = 2000
# One query's fixed cost, as a number of joined rows.
QUERY_ROWS = 300_000
# A block's cosines are held in memory.
MOST_PAIRS = 4_000_000
WORDS_TO_A_QUERY = 60_000


class Matrix:
    """Rows in order of their `slot`, from which those of any items can be picked without a scan."""

    def __init__(self, rows: pa.Table, size: int) -> None:
        self.rows = rows.combine_chunks()
        self._bounds = np.searchsorted(self.rows["slot"].to_numpy(), np.arange(size + 1, dtype=np.int32))

    def of(self, slots: np.ndarray, first: np.ndarray | None = None) -> pa.Table:
        """The rows of these items, each row with its item's `first` if that is given."""
        low, high = (slots[0], slots[-1] + 1) if len(slots) else (0, 0)
        rows = self.rows.slice(self._bounds[low], self._bounds[high] - self._bounds[low])
        lengths = np.diff(self._bounds[low : high + 1])
        if len(slots) < high - low:
            is_chosen = np.zeros(high - low, dtype=bool)
            is_chosen[slots - low] = True
            rows = rows.filter(pa.array(np.repeat(is_chosen, lengths)))
        if first is not None:
            rows = rows.append_column("first", pa.array(np.repeat(first.astype(np.int32), lengths[slots - low])))
        return rows


class Vectors:
    def __init__(self, stream: Stream, highest_threshold: float) -> None:
        """With no limit on history, only matches that make an item a repeat at `highest_threshold` are sure."""
        self._stream = stream
        self._cosine = 1 - highest_threshold - 10 * TOLERANCE
        self.is_bounded = np.zeros(len(stream), dtype=bool)
        if stream.settings.is_unlimited and self._cosine > 0:
            self.is_bounded = stream.column("position") >= EXACT_DOCUMENTS

        def weigh(lane: Lane, items: pa.Table) -> pa.Table:
            lane.give(items=items, words=stream.words)
            return lane.fetch("score/paper/vectors")

        items = pa.table({"slot": np.arange(len(stream), dtype=np.int32), "word_keys": stream.segments["word_keys"]})
        self._all = Matrix(pa.concat_tables(across(weigh, _parts(items))), len(stream))
        if self.is_bounded.any():
            self._prefixes = Matrix(across(self._cut_prefixes, [self._all.rows])[0], len(stream))

    def _cut_prefixes(self, lane: Lane, rows: pa.Table) -> pa.Table:
        lane.give(vectors=rows)
        return lane.fetch("score/paper/prefixes", cosine=self._cosine)

    def block_size(self, start: int, span: int) -> int:
        """How many items to give one query from slot `start` on, when each is compared with `span` earlier ones.

        Every item of a block is joined with every other, mostly in vain, so the best size is where that waste
        equals the query's fixed cost.
        """
        if self.is_bounded[start]:
            return 4000
        size = np.sqrt(QUERY_ROWS / self._shared_terms)
        return int(np.clip(min(size, MOST_PAIRS / (span * min(self._shared_terms, 1))), 16, 8000))

    @cached_property
    def _shared_terms(self) -> float:
        """How many terms two items have in common, on average."""
        share = np.bincount(self._all.rows["term_key"].to_numpy()) / len(self._stream)
        return max(float((share * share).sum()), 1e-6)

    def multiply(self, lane: Lane, block: np.ndarray, first: np.ndarray, members: np.ndarray) -> None:
        """Leave in the lane's `pairs` the cosines of the block's items with `members`, from each one's `first` on."""
        members = members[np.searchsorted(members, first.min()) : np.searchsorted(members, block[-1])]
        is_bounded = self.is_bounded[block]
        lane.give(history=self._all.of(members), block=self._all.of(block[~is_bounded], first[~is_bounded]))
        lane.keep("pairs", "score/paper/pairs")
        if is_bounded.any():
            block, first = block[is_bounded], first[is_bounded]
            lane.give(
                block=self._all.of(block),
                block_prefixes=self._prefixes.of(block, first),
                history_prefixes=self._prefixes.of(members),
            )
            lane.add("pairs", "score/paper/close_pairs", cosine=self._cosine)


def _parts(items: pa.Table) -> list[pa.Table]:
    count = min(-(-items.nbytes // (4 * WORDS_TO_A_QUERY)), 4 * cores())
    step = -(-len(items) // count)
    return [items.slice(at, step) for at in range(0, len(items), step)]
