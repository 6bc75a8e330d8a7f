"""An index of which sentences have which terms. It looks things up, and leaves all weighing to SQL."""

import numpy as np
import pyarrow as pa

from nmsql.lists import BITS, LOW, ranges, run_ends, sorted_codes


class Index:
    """The distinct terms of some sentences, both by sentence and by term.

    `sentences` are in order of their `slot`, and each one's window is the members from `first` up to `stop`.
    `kinds` are the words that count, ordered by term. Of a term's words in one sentence, the last there stands for all.
    """

    def __init__(self, sentences: pa.Table, kinds: pa.Table) -> None:
        self.sentences, self._kinds = sentences.combine_chunks(), kinds
        self._slots, self._history_sizes = (sentences[name].to_numpy() for name in ("slot", "history_size"))
        self._is_member = sentences["is_member"].to_numpy()
        self._rows_before = np.searchsorted(self._slots, np.arange(self._slots[0], self._slots[-1] + 1))
        self._window = [self._rows(sentences[name].to_numpy()) for name in ("first", "stop")]
        self._term_keys, self._is_term = kinds["term_key"].to_numpy(), kinds["prior"].to_numpy() > 0
        self._list_by_sentence()
        self._list_by_term()
        self._twins = self._find_twins(sentences["digest"].to_numpy())

    def _rows(self, slots: np.ndarray) -> np.ndarray:
        """For each slot, the row of the first sentence from there on."""
        return self._rows_before[np.maximum(slots - self._slots[0], 0)]

    def _list_by_sentence(self) -> None:
        """A posting is a term of a sentence. Those of sentence `row` start at `_starts[row]`."""
        counting = np.flatnonzero(self._is_term)
        rows, kinds = sorted_codes(self.sentences["word_keys"], self._kinds["word_key"].to_numpy()[counting], counting)
        is_last = run_ends(rows, self._term_keys[kinds])
        self._row, self._kind = rows[is_last], kinds[is_last]
        self._starts = np.searchsorted(self._row, np.arange(len(self._slots) + 1, dtype=np.int32))
        self.sizes = np.diff(self._starts).astype(np.int32)

    def _list_by_term(self) -> None:
        """The sentences of a posting's window that have its term are the `_df` in `_holders` before `_reached`."""
        terms = self._term_keys[self._kind].astype(np.int64) << BITS
        packed = np.sort(terms | np.arange(len(terms)))
        postings = packed & LOW
        terms, rows = packed - postings, self._row[postings]
        is_held = self._is_member[rows]
        held = packed[is_held]
        passed, reached = (np.searchsorted(held, terms | self._starts[end][rows]) for end in self._window)
        self._holders = rows[is_held]
        self._df, self._reached = np.empty((2, len(packed)), dtype=np.int32)
        self._df[postings], self._reached[postings] = reached - passed, reached

    def _find_twins(self, digests: np.ndarray) -> np.ndarray:
        """For each sentence, the row of the earliest in its window with the very same text, or -1."""
        texts = np.unique(digests, return_inverse=True)[1] << BITS
        held = np.append(np.sort((texts | np.arange(len(texts)))[self._is_member]), np.iinfo(np.int64).max)
        found = held[np.searchsorted(held, texts | self._window[0])]
        return np.where(found < (texts | self._window[1]), found & LOW, -1)

    def rows_of(self, items: np.ndarray) -> np.ndarray:
        low, high = (np.searchsorted(self.sentences["item"].to_numpy(), items, side) for side in ("left", "right"))
        return ranges(low, high - low)

    def twins(self, rows: np.ndarray) -> pa.Table:
        rows = rows[self._twins[rows] >= 0]
        return pa.table({"slot": self._slots[rows], "twin": self._slots[self._twins[rows]]})

    def postings(self, rows: np.ndarray) -> pa.Table:
        """The terms of those of the sentences that have no twin, each with what its window holds of it."""
        rows = rows[self._twins[rows] < 0]
        at = ranges(self._starts[rows], self.sizes[rows])
        history_sizes = np.repeat(self._history_sizes[rows], self.sizes[rows])
        counts = {"df": self._df[at], "reached": self._reached[at], "history_size": history_sizes}
        return pa.table(self._describe(at) | counts)

    def proposals(self, probes: pa.Table) -> pa.Table:
        """For each probe's `slot` and `weight`, the latest `count` of the sentences before `reached` with its term."""
        count = probes["count"].to_numpy()
        holders = self._holders[ranges(probes["reached"].to_numpy() - count, count)]
        repeated = {name: np.repeat(probes[name].to_numpy(), count) for name in ("slot", "weight")}
        return pa.table(repeated | {"earlier": self._slots[holders], "size": self.sizes[holders]})

    def tables(self, rows: np.ndarray, earlier: np.ndarray) -> dict[str, pa.Table]:
        """`sentences`, `bags`, `terms` and `kinds`, for the wanted rows and the `earlier` slots that bear on them."""
        is_wanted = np.zeros(len(self._slots), dtype=bool)
        is_wanted[rows] = True
        is_used = is_wanted.copy()
        is_used[self._rows(earlier)] = True
        rows = np.flatnonzero(is_used)
        sentences = self.sentences.take(rows).append_column("is_wanted", pa.array(is_wanted[rows]))
        rows = rows[self.sizes[rows] > 0]
        at = ranges(self._starts[rows], self.sizes[rows])
        is_present = np.isin(self._term_keys, self._term_keys[self._kind[at]], kind="table")
        return {
            "sentences": sentences,
            "bags": pa.table({"slot": self._slots[rows], "size": self.sizes[rows]}),
            "terms": pa.table(self._describe(at)),
            "kinds": self._kinds.filter(pa.array(is_present | ~self._is_term)),
        }

    def _describe(self, postings: np.ndarray) -> dict[str, np.ndarray]:
        kinds = self._kind[postings]
        names = ("term_key", "prior", "is_figure", "is_date", "is_name")
        return {"slot": self._slots[self._row[postings]]} | {
            name: self._kinds[name].to_numpy()[kinds] for name in names
        }
