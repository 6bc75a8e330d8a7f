"""The term-item matrix of a stream under the paper's weighting, and the queries that multiply blocks of it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import pyarrow as pa

from nmsql.lists import distinct, offsets, run_ends, sorted_codes
from nmsql.score.lanes import Lane, across
from nmsql.score.paper.matrix import Block, Matrix, Search
from nmsql.score.paper.sharing import Sharing
from nmsql.score.stream import Stream
from nmsql.score.workers import cores
from nmsql.settings import TOLERANCE

# With no limit on history, a topic's first documents are still compared in full, so that small topics are exact.
EXACT_DOCUMENTS = 2000
# How much of the cosine sought may come from the terms that the search skips. The rest must show among those it reads.
SKIPPED_SHARE = 0.92
WORDS_TO_A_QUERY = 60_000
NO_PAIRS = pa.schema({"slot": pa.int32(), "earlier": pa.int32(), "cosine": pa.float64()}).empty_table()


@dataclass(frozen=True)
class Query:
    block: Block
    find: Callable[[Lane, Block], pa.Table]

    def pairs(self, lane: Lane) -> pa.Table:
        """`slot`, `earlier` and `cosine` of the pairs that are found for the block's items."""
        return self.find(lane, self.block) if self.block.work else NO_PAIRS


class Vectors:
    def __init__(self, stream: Stream, highest_threshold: float) -> None:
        """With no limit on history, only matches that make an item a repeat at `highest_threshold` are sure."""
        # No pair with a lower cosine makes a repeat.
        self.repeating = 1 - highest_threshold - 10 * TOLERANCE
        self._skipped = self.repeating * SKIPPED_SHARE
        self.is_bounded = np.zeros(len(stream), dtype=bool)
        if stream.settings.is_unlimited and self.repeating > 0:
            self.is_bounded = stream.column("position") >= EXACT_DOCUMENTS

        parts = np.array_split(np.arange(len(stream)), _part_count(stream))
        rows, lengths = zip(*across(partial(_count, stream), parts), strict=True)
        self._all, self._lengths = Matrix(pa.concat_tables(rows), len(stream)), np.concatenate(lengths)

    def queries(self, slots: np.ndarray, first: np.ndarray, members: np.ndarray, lowest: float) -> list[Query]:
        """Compare each of these items with `members` from its `first` on, for pairs from the `lowest` cosine up.

        For an item that is bounded, only those pairs are found that could make it a repeat.
        """
        is_bounded = self.is_bounded[slots]
        queries: list[Query] = []
        if not is_bounded.all():
            search = Search(self._all, slots[~is_bounded], first[~is_bounded], members)
            find = partial(_pairs, Sharing(search, self._lengths, lowest), lowest)
            queries += [Query(block, find) for block in search.blocks()]
        if is_bounded.any():
            search = Search(self._prefixes, slots[is_bounded], first[is_bounded], members)
            queries += [Query(block, self._repeating_pairs) for block in search.blocks()]
        return sorted(queries, key=lambda query: query.block.slots[0])

    def _repeating_pairs(self, lane: Lane, block: Block) -> pa.Table:
        lane.give(block=block.terms())
        candidates = lane.numbers("score/paper/candidates", lowest=self.repeating, skipped=self._skipped)
        history = self._measured(distinct(candidates["earlier"].to_numpy()))
        lane.give(candidates=candidates, own=self._measured(block.slots), history=history)
        return lane.numbers("score/paper/verified", lowest=self.repeating)

    def _measured(self, slots: np.ndarray) -> pa.Table:
        """These items' rows, each with the `length` of its vector."""
        rows = self._all.rows.take(self._all.places(slots))
        return rows.append_column("length", pa.array(self._lengths[rows["slot"].to_numpy()]))

    @cached_property
    def _prefixes(self) -> Matrix:
        rows, size = self._all.rows, len(self.is_bounded)
        df = np.bincount(rows["term_key"].to_numpy())

        def cut(lane: Lane, slots: np.ndarray) -> pa.Table:
            part = self._measured(slots)
            lane.give(counted=part.append_column("df", pa.array(df[part["term_key"].to_numpy()])))
            return lane.numbers("score/paper/prefixes", skipped=self._skipped)

        parts = np.array_split(np.arange(size), len(rows) // WORDS_TO_A_QUERY + 1)
        return Matrix(pa.concat_tables(across(cut, parts)), size)


def _pairs(sharing: Sharing, lowest: float, lane: Lane, block: Block) -> pa.Table:
    lane.give(shared=sharing.pairs(block))
    found = lane.numbers("score/paper/pairs", lowest=lowest)
    return found.set_column(1, "earlier", pa.array(block.search.members[found["rank"].to_numpy()].astype(np.int32)))


def _part_count(stream: Stream) -> int:
    return min(stream.segments["word_keys"].nbytes // (4 * WORDS_TO_A_QUERY) + 1, 2 * cores(), len(stream))


def _count(stream: Stream, lane: Lane, slots: np.ndarray) -> tuple[pa.Table, np.ndarray]:
    """`slot`, `term_key` and `tf` for each term of some consecutive items, and the length of each item's vector."""
    keys = (stream.words[name].to_numpy() for name in ("word_key", "term_key"))
    rows, term_keys = sorted_codes(stream.segments["word_keys"].slice(slots[0], len(slots)), *keys)
    lasts = np.flatnonzero(run_ends(rows, term_keys))
    rows, counts = rows[lasts], np.diff(lasts, prepend=-1).astype(np.int32)
    lists = pa.ListArray.from_arrays(offsets(np.bincount(rows, minlength=len(slots))), counts.astype(np.float64))
    lane.give(items=pa.table({"counts": lists}))
    lengths = lane.numbers("score/paper/lengths")["length"].to_numpy()
    return pa.table({"slot": rows + np.int32(slots[0]), "term_key": term_keys[lasts], "tf": counts}), lengths
