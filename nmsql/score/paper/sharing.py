"""Lining up the terms that items share with earlier ones, so that a pair's cosine is one inner product in SQL.

Summing products by pair in SQL hashes every posting, which takes up to three times as long as this sort.
"""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pyarrow as pa

from nmsql.lists import ranges, run_starts
from nmsql.score.paper.matrix import Block, Search
from nmsql.settings import TOLERANCE

# Single precision holds whole numbers exactly up to here.
EXACT_IN_FLOAT = 2**24
# The keys of this many postings stay in a core's cache.
POSTINGS_AT_ONCE = 200_000
# Several short sorts are quicker than one long one.
POSTINGS_TO_A_SORT = 25_000


class Sharing:
    """Each posting that a search finds becomes a key, of which its own row has one half and the posting the other.

    From its low end a key has a flag, the earlier item's count of the term, the later item's count, the earlier
    item's rank among the members, and the later item's number. The flag says that the term is heavy in either item.
    One term that is light in both cannot give the `lowest` cosine, and most pairs of sentences share no more.
    """

    def __init__(self, search: Search, lengths: np.ndarray, lowest: float) -> None:
        self._search, self._lengths = search, (lengths[search.slots], lengths[search.members])
        # No sum of products is larger than the product of the lengths.
        is_small = self._lengths[0].max() * self._lengths[1].max(initial=0) < EXACT_IN_FLOAT
        self._float = np.float32 if is_small else np.float64
        own, held = (search.matrix["tf"].take(rows) for rows in (search.own, search.held))
        self._drops_lone = lowest > 0 and search.before[-1] < 2 * search.spans.sum()
        largest = (self._drops_lone, held.max(initial=0), own.max(initial=0), len(search.members))
        self._shifts = np.cumsum([int(value).bit_length() for value in largest]).tolist()
        # Short keys sort twice as fast, so an item's number has only the bits that are left, and wraps around.
        kind = np.int32 if self._shifts[-1] <= 32 else np.int64
        in_cache = POSTINGS_TO_A_SORT * len(search.slots) // max(int(search.before[-1]), 1)
        self._items_to_a_sort = 1 << min(np.iinfo(kind).bits - self._shifts[-1], in_cache.bit_length())

        ranks = np.zeros(search.slots[-1], dtype=kind)
        ranks[search.members] = np.arange(len(search.members)) << self._shifts[2]
        numbers = (np.arange(len(search.slots)) << self._shifts[3]).astype(kind)
        held_slots, terms = search.matrix["slot"].take(search.held), np.diff(search.bounds)
        self._own = np.repeat(numbers, terms) | own.astype(kind) << self._shifts[1]
        self._held = ranks.take(held_slots) | held.astype(kind) << self._shifts[0]
        if self._drops_lone:
            heavy = np.sqrt(lowest) - TOLERANCE
            self._own |= own >= np.repeat(heavy * self._lengths[0], terms)
            self._held |= held >= heavy * lengths.take(held_slots)

    def pairs(self, block: Block) -> pa.Table:
        """A row for each item and earlier item that share terms, with the `counts` of those terms in each."""
        items, before = block.items, self._search.before[block.items]
        cuts = [items.start, *np.flatnonzero(np.diff(before // POSTINGS_AT_ONCE)) + items.start + 1, items.stop]
        return pa.concat_tables(self._pairs(replace(block, items=slice(*ends))) for ends in pairwise(cuts))

    def _pairs(self, block: Block) -> pa.Table:
        keys, before = self._sorted_keys(block)
        is_start = np.append(run_starts(keys >> self._shifts[2]), True)
        is_start[before] = True
        if self._drops_lone:
            kept = np.flatnonzero((keys & 1 != 0) | ~(is_start[:-1] & is_start[1:]))
            keys, before = keys.take(kept, mode="clip"), np.searchsorted(kept, before)
            is_start = np.append(is_start.take(kept, mode="clip"), True)
        starts = np.flatnonzero(is_start)
        ranks = self._field(keys.take(starts[:-1], mode="clip"), 2, np.intp)
        sizes = np.diff(starts.searchsorted(before))

        own_lengths, held_lengths = self._lengths[0][block.items], self._lengths[1]
        bounds = pa.array(starts.astype(np.int32))
        columns = {
            "slot": np.repeat(block.slots.astype(np.int32), sizes),
            "rank": ranks,
            "length": np.repeat(own_lengths, sizes),
            "earlier_length": held_lengths.take(ranks, mode="clip"),
            "counts": pa.ListArray.from_arrays(bounds, self._field(keys, 1, self._float)),
            "earlier_counts": pa.ListArray.from_arrays(bounds, self._field(keys, 0, self._float)),
        }
        return pa.table(columns)

    def _sorted_keys(self, block: Block) -> tuple[np.ndarray, np.ndarray]:
        """The block's keys, and how many of them come before each item's."""
        search, sizes = self._search, self._search.sizes[block.rows]
        keys = self._held.take(ranges(search.start[block.rows], sizes), mode="clip")
        keys |= np.repeat(self._own[block.rows], sizes)
        before = search.before[block.items.start : block.items.stop + 1] - search.before[block.items.start]
        wraps = before[-block.items.start % self._items_to_a_sort :: self._items_to_a_sort]
        for start, stop in pairwise([0, *wraps.tolist(), len(keys)]):
            keys[start:stop].view(f"u{keys.itemsize}").sort()
        return keys, before

    def _field(self, keys: np.ndarray, number: int, kind: type) -> np.ndarray:
        low, high = self._shifts[number : number + 2]
        shifted = keys >> low if low else keys
        return np.bitwise_and(shifted, (1 << high - low) - 1, out=np.empty(len(keys), kind), casting="unsafe")
