"""The inverted index that both profiles search: for each term of an item, where that term stands in the item's window.

This is bookkeeping only. Weights and cosines are left to SQL.
"""

import numpy as np

from nmsql.lists import BITS, LOW, count_below


class Postings:
    """A posting is a row of a term-item table, whose rows are in the order of the stream."""

    def __init__(self, term_keys: np.ndarray, held: np.ndarray) -> None:
        """`held` are the numbers of the rows that history holds."""
        self._term_keys = term_keys
        self._keys = self._sorted(held, held)
        # Those rows by term, and then in order.
        self.rows = self._keys & LOW

    def _sorted(self, rows: np.ndarray, numbers: np.ndarray) -> np.ndarray:
        keys = np.left_shift(self._term_keys.take(rows), BITS, dtype=np.int64)
        keys |= numbers
        keys.sort()
        return keys

    def find(self, rows: np.ndarray, first: np.ndarray, stop: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each of these rows, where its term's postings from row `first` up to `stop` begin, and how many they are.

        Neither `first` nor `stop` may fall from one row to the next.
        """
        keys = self._sorted(rows, np.arange(len(rows)))
        order = keys & LOW
        keys -= order
        found = np.empty((2, len(rows)), dtype=np.int64)
        for places, limits in zip(found, (first, stop), strict=True):
            places[order] = count_below(self._keys, keys | limits.take(order))
        return found[0], found[1] - found[0]
