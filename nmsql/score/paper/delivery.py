"""The one sequential step of the paper's method: which items were delivered, given the pairs that SQL found."""

from bisect import bisect_left
from dataclasses import dataclass

import numpy as np

from nmsql.lists import BITS, LOW, distinct
from nmsql.score.stream import Stream, is_novel

# How many repeats in a row a guess allows for, beyond the usual rate.
SLACK = 40
# The share of the latest rate of delivery that a guess counts on.
CAUTION = 0.85


@dataclass
class History:
    """The items delivered at one threshold, as far as they are still in reach."""

    stream: Stream
    threshold: float
    members: np.ndarray
    # A low guess at the share of the coming items that will be delivered.
    rate: float = 0.75

    def guess_first(self, slots: np.ndarray) -> np.ndarray:
        """For items that are not judged yet, a slot that their windows will probably not reach behind."""
        known = self.stream.first(slots, self.members)
        window = self.stream.settings.window
        if window is None:
            return known
        expected = np.maximum(np.arange(len(slots)) * self.rate - SLACK, 0)
        staying = np.searchsorted(self.members, slots[0])
        evicted = np.maximum(staying + expected - window, 0).astype(np.int64)
        among_new = np.minimum(np.maximum(evicted - staying, 0) / self.rate, len(slots) - 1).astype(np.int64)
        first = np.where(evicted < staying, np.append(self.members, 0)[np.minimum(evicted, staying)], slots[among_new])
        return np.minimum(np.maximum(known, first), slots)

    def walk(self, slots: np.ndarray, slot: np.ndarray, earlier: np.ndarray, score: np.ndarray) -> np.ndarray:
        """The members that history would have after `slots`, given each pair's score. Changes nothing."""
        if not is_novel(np.ones(1), self.threshold):
            return self.members  # Not even an item without a match is novel.
        candidates = distinct(self.members, slots)
        place = np.full(candidates[-1] + 1 - candidates[0], -1)
        place[candidates - candidates[0]] = np.arange(len(candidates))
        is_close = ~is_novel(score, self.threshold) & (earlier >= candidates[0])
        later_places = place[slot[is_close] - candidates[0]]
        earlier_places = place[earlier[is_close] - candidates[0]]
        is_candidate = earlier_places >= 0
        later_places, earlier_places = later_places[is_candidate], earlier_places[is_candidate]
        window = self.stream.settings.window or len(candidates)

        # An item that is close to a known member, which nothing can have pushed out of the window, is a repeat.
        is_repeat = np.zeros(len(candidates), dtype=bool)
        is_known = np.isin(candidates, self.members, kind="table")
        is_repeat[later_places[is_known[earlier_places] & (later_places - earlier_places <= window)]] = True
        is_open = ~is_repeat[later_places] & ~is_repeat[earlier_places]
        open_pairs = np.sort(later_places[is_open] << BITS | earlier_places[is_open])

        # Repeats take no room in the window, so those between two items bring them closer.
        settled = np.cumsum(is_repeat).tolist()
        found: list[int] = []
        undelivered: set[int] = set()
        for later, before in zip((open_pairs >> BITS).tolist(), (open_pairs & LOW).tolist(), strict=True):
            if later in undelivered or before in undelivered:
                continue
            repeats_between = settled[later] - settled[before] + len(found) - bisect_left(found, before)
            if later - before - repeats_between <= window:
                found.append(later)
                undelivered.add(later)
        is_repeat[found] = True
        return candidates[~is_repeat]

    def accept(self, slots: np.ndarray, members: np.ndarray, was_cut_short: bool) -> None:
        """Take the outcome of a walk as far as the end of `slots`."""
        is_delivered = np.isin(slots, members, kind="table")
        members = distinct(self.members, slots[is_delivered])
        oldest = self.stream.first(slots[-1:], members)[0]
        self.members = members[np.searchsorted(members, oldest) :]
        observed = max(CAUTION * is_delivered.mean(), 1e-3)
        self.rate = min(self.rate / 2, observed) if was_cut_short else min((self.rate + observed) / 2, observed)
