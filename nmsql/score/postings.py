"""An inverted index: for each term of an item, where the same term stands in that item's window.

This is bookkeeping only. The lists are views into one array, so nothing is copied until SQL unnests them.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pyarrow as pa

from nmsql.score.lanes import even_cuts
from nmsql.score.lists import BITS, LOW, ranges

# A query that opens this many sums keeps them in a core's cache. Adding to a sum costs a fraction of opening it.
BLOCK_WORK = 190_000
ADDITIONS_TO_A_SUM = 8
# Counting empty cells as a little work keeps their numbers within 32 bits.
CELLS_TO_A_SUM = 2048


@dataclass(frozen=True)
class Block:
    """Some items, each with a window: `spans` of the `members`, from its `first_ranks` among them on.

    Laid end to end, the windows give each pair of an item and an earlier one a number, its cell.
    """

    slots: np.ndarray
    members: np.ndarray
    first_ranks: np.ndarray
    spans: np.ndarray
    # The items' rows. For each column, say `weight`, a list `earlier_weights` holds that of each posting.
    terms: pa.Table
    work: int

    @property
    def cells(self) -> int:
        return int(self.spans.sum())

    @property
    def shifts(self) -> np.ndarray:
        """For each item, what turns an earlier item's rank into their cell. None is negative."""
        return np.cumsum(self.spans) - self.spans - self.first_ranks + len(self.members)

    def pairs_at(self, cells: np.ndarray) -> dict[str, np.ndarray]:
        """The pairs that have these cells, which may have been taken modulo their count."""
        cells = (cells.astype(np.int64) - len(self.members)) % self.cells
        items = np.searchsorted(np.cumsum(self.spans), cells, "right")
        slot, earlier = self.slots[items], self.members[cells + len(self.members) - self.shifts[items]]
        return {"slot": slot.astype(np.int32), "earlier": earlier.astype(np.int32)}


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
        return ranges(self._bounds[slots], self.lengths(slots))

    def of(self, slots: np.ndarray) -> pa.Table:
        return self.rows.take(self.places(slots))

    def blocks(self, slots: np.ndarray, first: np.ndarray, members: np.ndarray) -> list[Block]:
        """The items in blocks of equal work, each term with its postings among `members` from the item's `first` on."""
        members = members[np.searchsorted(members, first.min()) : np.searchsorted(members, slots[-1])]
        terms, sizes = self._with_postings(slots, first, members)
        first_ranks = np.searchsorted(members, first)
        spans = np.searchsorted(members, slots) - first_ranks
        bounds = np.append(0, np.cumsum(self.lengths(slots)))
        additions = np.diff(np.append(0, np.cumsum(sizes))[bounds])
        own_work = np.minimum(additions, spans) + additions // ADDITIONS_TO_A_SUM - (-spans // CELLS_TO_A_SUM)
        work = np.append(0, np.cumsum(own_work))
        blocks = []
        for low, high in pairwise(even_cuts(work, self._block_work)):
            part, rows = slice(low, high), terms.slice(bounds[low], bounds[high] - bounds[low])
            blocks.append(Block(slots[part], members, first_ranks[part], spans[part], rows, work[high] - work[low]))
        return blocks

    def _with_postings(self, slots: np.ndarray, first: np.ndarray, members: np.ndarray) -> tuple[pa.Table, np.ndarray]:
        """The items' rows with their lists, and how long those are."""
        term_keys = self.rows["term_key"].to_numpy()
        held, own = self.places(members), self.places(slots)
        # A row's key is its term and then its number, which rises with its slot.
        index = np.sort(term_keys[held].astype(np.int64) << BITS | held)
        keys = term_keys[own].astype(np.int64) << BITS
        # Searching in order is several times quicker.
        order = np.sort(keys | np.arange(len(own))) & LOW
        start, stop = np.empty((2, len(own)), dtype=np.int32)
        start[order] = np.searchsorted(index, (keys | np.repeat(self._bounds[first], self.lengths(slots)))[order])
        stop[order] = np.searchsorted(index, (keys | own)[order])

        ranks = np.zeros(slots[-1], dtype=np.uint32)
        ranks[members] = np.arange(len(members))
        postings = self.rows.drop_columns("term_key").take(index & LOW)
        postings = postings.append_column("rank", pa.array(ranks[postings["slot"].to_numpy()]))
        terms, sizes = self.rows.take(own), stop - start
        for name, column in zip(postings.column_names, postings.columns, strict=True):
            lists = pa.ListViewArray.from_arrays(start, sizes, column.combine_chunks())
            terms = terms.append_column(f"earlier_{name}s", lists)
        return terms, sizes
