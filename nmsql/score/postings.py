"""An inverted index: for each term of an item, where the same term stands in that item's window.

This is bookkeeping only. The lists are views into one array, so nothing is copied until SQL unnests them.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pyarrow as pa

from nmsql.score.workers import cores

# A query that opens this many sums keeps them in a core's cache. Adding to a sum costs a fraction of opening it.
BLOCK_WORK = 190_000
ADDITIONS_TO_A_SUM = 8


class Matrix:
    """Rows in order of their `slot`, from which those of any items can be picked without a scan."""

    def __init__(self, rows: pa.Table, size: int, block_factor: int = 1) -> None:
        self._block_work = BLOCK_WORK * block_factor
        self.rows = rows.combine_chunks()
        self._bounds = np.searchsorted(self.rows["slot"].to_numpy(), np.arange(size + 1, dtype=np.int32))

    def lengths(self, slots: np.ndarray) -> np.ndarray:
        return self._bounds[slots + 1] - self._bounds[slots]

    def places(self, slots: np.ndarray) -> np.ndarray:
        """The numbers of these items' rows."""
        lengths = self.lengths(slots)
        return np.repeat(self._bounds[slots + 1] - np.cumsum(lengths), lengths) + np.arange(lengths.sum())

    def of(self, slots: np.ndarray) -> pa.Table:
        return self.rows.take(self.places(slots))

    def blocks(self, slots: np.ndarray, first: np.ndarray, members: np.ndarray) -> list["Block"]:
        """The items in blocks of equal work, each term with its postings among `members` from the item's `first` on."""
        members = members[np.searchsorted(members, first.min()) : np.searchsorted(members, slots[-1])]
        term_keys = self.rows["term_key"].to_numpy()
        held, own = self.places(members), self.places(slots)
        # A row's key is its term and then its number, which rises with its slot.
        index = np.sort(term_keys[held].astype(np.int64) << 32 | held)
        keys = term_keys[own].astype(np.int64) << 32
        # Searching in order is several times quicker.
        order = np.sort(keys | np.arange(len(own))) & 0xFFFFFFFF
        lengths = self.lengths(slots)
        start, stop = np.empty((2, len(own)), dtype=np.int32)
        start[order] = np.searchsorted(index, (keys | np.repeat(self._bounds[first], lengths))[order])
        stop[order] = np.searchsorted(index, (keys | own)[order])

        terms, postings = self.rows.take(own), self.rows.drop_columns("term_key").take(index & 0xFFFFFFFF)
        sizes = stop - start
        for name, column in zip(postings.column_names, postings.columns, strict=True):
            lists = pa.ListViewArray.from_arrays(start, sizes, column.combine_chunks())
            terms = terms.append_column(f"earlier_{name}s", lists)
        bounds = np.append(0, np.cumsum(lengths))
        additions = np.diff(np.append(0, np.cumsum(sizes))[bounds])
        work = np.append(0, np.cumsum(np.minimum(additions, slots - first) + additions // ADDITIONS_TO_A_SUM))
        return [
            Block(slots[low:high], terms.slice(bounds[low], bounds[high] - bounds[low]), work[high] - work[low])
            for low, high in pairwise(_cuts(work, self._block_work))
        ]


@dataclass(frozen=True)
class Block:
    slots: np.ndarray
    # The items' rows. For each column, say `weight`, a list `earlier_weights` holds that of each posting.
    terms: pa.Table
    work: int


def _cuts(work: np.ndarray, most: int) -> np.ndarray:
    """Where to cut items, given the work that comes before each, so that every core gets the same."""
    count = 1 if work[-1] < most / 4 else -(-work[-1] // (most * cores())) * cores()
    return np.unique([0, *np.searchsorted(work, np.arange(1, count) * work[-1] / count), len(work) - 1])
