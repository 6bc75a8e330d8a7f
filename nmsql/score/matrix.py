"""The paper's term-item matrix, cut into blocks of items that are each searched by one query."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import pyarrow as pa

from nmsql.lists import offsets, ranges, run_starts
from nmsql.score.lanes import even_cuts
from nmsql.score.postings import Postings

# A query over this many postings keeps them in a core's cache, and makes its fixed cost small.
BLOCK_WORK = 800_000
# A pair costs as much as this many postings.
POSTINGS_TO_A_PAIR = 2


class Matrix:
    """Rows in order of their `slot`, from which those of any items can be picked without a scan."""

    def __init__(self, rows: pa.Table, size: int) -> None:
        self.rows = rows.combine_chunks()
        self.bounds = offsets(np.bincount(self["slot"], minlength=size))

    def __getitem__(self, column: str) -> np.ndarray:
        return self.rows[column].to_numpy()

    def sizes(self, slots: np.ndarray) -> np.ndarray:
        return self.bounds[slots + 1] - self.bounds[slots]

    def places(self, slots: np.ndarray) -> np.ndarray:
        """The numbers of these items' rows."""
        return ranges(self.bounds[slots], self.sizes(slots))


class Search:
    """Some items of a matrix, each term with its postings among the `members` from the item's `first` on."""

    def __init__(self, matrix: Matrix, slots: np.ndarray, first: np.ndarray, members: np.ndarray) -> None:
        self.matrix, self.slots = matrix, slots
        self.members = members[np.searchsorted(members, first.min()) : np.searchsorted(members, slots[-1])]
        self._spans = np.searchsorted(self.members, slots) - np.searchsorted(self.members, first)
        postings, terms = Postings(matrix["term_key"], matrix.places(self.members)), matrix.sizes(slots)
        # The rows of the postings, the items' own rows, and where each item's begin among those.
        self.held, self.own, self.bounds = postings.rows, matrix.places(slots), offsets(terms)
        window = (np.repeat(matrix.bounds[end], terms) for end in (first, slots))
        self.start, self.sizes = postings.find(self.own, *window)
        # How many postings come before each item's.
        self.before = offsets(self.sizes)[self.bounds]

    def blocks(self) -> list["Block"]:
        """The items in blocks of equal work."""
        postings = np.diff(self.before)
        work = offsets(postings + POSTINGS_TO_A_PAIR * np.minimum(postings, self._spans))
        return [Block(self, low, high, work[high] - work[low]) for low, high in pairwise(even_cuts(work, BLOCK_WORK))]

    @cached_property
    def postings(self) -> pa.Table:
        return self.matrix.rows.drop_columns("term_key").take(self.held)

    @cached_property
    def packing(self) -> "Packing":
        own, held = (self.matrix["tf"].take(rows) for rows in (self.own, self.held))
        widths = int(held.max()).bit_length(), int(own.max()).bit_length(), len(self.members).bit_length()
        # Short keys sort twice as fast, so an item's number has only the bits that are left, and wraps around.
        kind = np.uint32 if sum(widths) <= 32 else np.uint64
        ranks = np.zeros(self.slots[-1], dtype=kind)
        ranks[self.members] = np.arange(len(self.members)) << widths[0] + widths[1]
        numbers = np.repeat((np.arange(len(self.slots)) << sum(widths)).astype(kind), np.diff(self.bounds))
        held_keys = ranks.take(self.matrix["slot"].take(self.held)) | held.astype(kind)
        return Packing(numbers | own.astype(kind) << widths[0], held_keys, widths)


@dataclass(frozen=True)
class Packing:
    """Keys in halves, for rows and for postings. A whole key holds a term that two items share.

    From its low end it has the earlier item's count of the term, the later one's, the earlier item's rank among the
    members, and the later one's number. `widths` are the bits of the first three.
    """

    own: np.ndarray
    held: np.ndarray
    widths: tuple[int, int, int]

    @property
    def items_to_a_sort(self) -> int:
        return 1 << min(8 * self.own.itemsize - sum(self.widths), 31)


@dataclass(frozen=True)
class Block:
    """The items of a search from `low` up to `high`."""

    search: Search
    low: int
    high: int
    work: int

    @property
    def slots(self) -> np.ndarray:
        return self.search.slots[self.low : self.high]

    @property
    def _rows(self) -> slice:
        return slice(self.search.bounds[self.low], self.search.bounds[self.high])

    def terms(self) -> pa.Table:
        """A row for each term. For each column, say `weight`, a list `earlier_weights` holds that of its postings."""
        search, rows = self.search, self._rows
        terms = search.matrix.rows.take(search.own[rows])
        for name, column in zip(search.postings.column_names, search.postings.columns, strict=True):
            lists = pa.ListViewArray.from_arrays(search.start[rows], search.sizes[rows], column.chunk(0))
            terms = terms.append_column(f"earlier_{name}s", lists)
        return terms

    def pairs(self, lengths: np.ndarray) -> pa.Table:
        """A row for each item and earlier item that share a term, with the `counts` of those terms in each."""
        search, rows, packing = self.search, self._rows, self.search.packing
        keys = packing.held.take(ranges(search.start[rows], search.sizes[rows]), mode="clip")
        keys += np.repeat(packing.own[rows], search.sizes[rows])
        before = search.before[self.low : self.high + 1] - search.before[self.low]
        wraps = before[-self.low % packing.items_to_a_sort :: packing.items_to_a_sort]
        for start, stop in pairwise([0, *wraps.tolist(), len(keys)]):
            keys[start:stop].sort()

        own_lengths, earlier_lengths = lengths[self.slots], lengths[search.members]
        # Single precision is exact for whole numbers up to here, and no sum of products passes that of the lengths.
        kind = np.float32 if own_lengths.max() * earlier_lengths.max() < 2**24 else np.float64
        keys, counts = keys.view(f"i{keys.itemsize}"), []
        for width in packing.widths[:2]:
            counts.append(np.bitwise_and(keys, (1 << width) - 1, out=np.empty(len(keys), kind), casting="unsafe"))
            keys >>= width
        is_start = np.append(run_starts(keys), True)
        is_start[before] = True
        starts = np.flatnonzero(is_start)
        ranks = np.bitwise_and(keys.take(starts[:-1], mode="clip"), (1 << packing.widths[2]) - 1, dtype=np.intp)
        slots, sizes = self.slots, np.diff(np.searchsorted(starts, before))
        starts = starts.astype(np.int32)
        return pa.table(
            {
                "slot": np.repeat(slots.astype(np.int32), sizes),
                "rank": ranks,
                "length": np.repeat(own_lengths, sizes),
                "earlier_length": earlier_lengths.take(ranks, mode="clip"),
                "earlier_counts": pa.ListArray.from_arrays(starts, counts[0]),
                "counts": pa.ListArray.from_arrays(starts, counts[1]),
            }
        )
