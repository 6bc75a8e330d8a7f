"""The paper's term-item matrix, and searches of it, cut into blocks of items that each take one query."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import pyarrow as pa

from nmsql.lists import offsets, ranges
from nmsql.score.lanes import even_cuts
from nmsql.score.postings import Postings

# A query over this many postings makes its fixed cost small.
BLOCK_WORK = 2_600_000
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
        self.spans = np.searchsorted(self.members, slots) - np.searchsorted(self.members, first)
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
        work = offsets(postings + POSTINGS_TO_A_PAIR * np.minimum(postings, self.spans))
        cuts = pairwise(even_cuts(work, BLOCK_WORK))
        return [Block(self, slice(low, high), work[high] - work[low]) for low, high in cuts]

    @cached_property
    def postings(self) -> pa.Table:
        return self.matrix.rows.drop_columns("term_key").take(self.held)


@dataclass(frozen=True)
class Block:
    """Some consecutive `items` of a search."""

    search: Search
    items: slice
    work: int

    @property
    def slots(self) -> np.ndarray:
        return self.search.slots[self.items]

    @property
    def rows(self) -> slice:
        return slice(self.search.bounds[self.items.start], self.search.bounds[self.items.stop])

    def terms(self) -> pa.Table:
        """A row for each term. For each column, say `weight`, a list `earlier_weights` holds that of its postings."""
        search, rows = self.search, self.rows
        terms = search.matrix.rows.take(search.own[rows])
        for name, column in zip(search.postings.column_names, search.postings.columns, strict=True):
            lists = pa.ListViewArray.from_arrays(search.start[rows], search.sizes[rows], column.chunk(0))
            terms = terms.append_column(f"earlier_{name}s", lists)
        return terms
