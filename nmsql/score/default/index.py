"""The default profile's index of which sentences have which terms. It looks things up, and leaves weighing to SQL."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from nmsql.lists import distinct, offsets, ranges, run_ends, sorted_codes
from nmsql.score.postings import Postings

# The table of this many sentences' terms stays in cache.
SENTENCES_AT_ONCE = 96


@dataclass(frozen=True)
class Hits:
    """The terms that pairs of sentences share, pair after pair, as row numbers of the later sentences' terms."""

    rows: np.ndarray
    bounds: np.ndarray


class Index:
    """The distinct terms of some sentences, both by sentence and by term.

    `sentences` are in order of their `slot`, and each one's window is the members from `first` up to `stop`.
    `kinds` are the words that count, ordered by term. Of a term's words in one sentence, the last there stands for all.
    """

    def __init__(self, sentences: pa.Table, kinds: pa.Table) -> None:
        self.sentences, self._kinds = sentences.combine_chunks(), kinds
        self._slots, is_member = sentences["slot"].to_numpy(), sentences["is_member"].to_numpy()
        self._rows_before = np.searchsorted(self._slots, np.arange(self._slots[0], self._slots[-1] + 1))
        self._window = [self._rows(sentences[name].to_numpy()) for name in ("first", "stop")]
        self._twins = self._find_twins(sentences["digest"].to_numpy(), is_member)

        # A posting is a term of a sentence. Those of sentence `row` start at `_starts[row]`.
        counting, term_keys = np.flatnonzero(kinds["prior"].to_numpy() > 0), kinds["term_key"].to_numpy()
        rows, codes = sorted_codes(sentences["word_keys"], kinds["word_key"].to_numpy()[counting], counting)
        lasts = np.flatnonzero(run_ends(rows, term_keys.take(codes)))
        rows, self._kind = rows.take(lasts), codes.take(lasts)
        self._term_keys = term_keys.take(self._kind)
        self._sizes = np.bincount(rows, minlength=len(self._slots)).astype(np.int32)
        self._starts = offsets(self._sizes)
        self._postings = Postings(self._term_keys, np.flatnonzero(is_member.take(rows)))
        self._holders = rows.take(self._postings.rows)

    def _rows(self, slots: np.ndarray) -> np.ndarray:
        """For each slot, the row of the first sentence from there on."""
        return self._rows_before.take(np.maximum(slots - self._slots[0], 0))

    def _places(self, rows: np.ndarray) -> np.ndarray:
        return ranges(self._starts.take(rows), self._sizes.take(rows))

    def _find_twins(self, digests: np.ndarray, is_member: np.ndarray) -> np.ndarray:
        """For each sentence, the row of the earliest in its window with the very same text, or -1."""
        texts = np.unique(digests, return_inverse=True)[1]
        postings = Postings(texts, np.flatnonzero(is_member))
        start, count = postings.find(np.arange(len(texts)), *self._window)
        return np.where(count > 0, np.append(postings.rows, -1)[start], -1)

    def slots_of(self, items: np.ndarray) -> np.ndarray:
        low, high = (np.searchsorted(self.sentences["item"].to_numpy(), items, side) for side in ("left", "right"))
        return self._slots[ranges(low, high - low)]

    def twins(self, slots: np.ndarray) -> pa.Table:
        twins = self._twins[self._rows(slots)]
        return pa.table({"slot": slots[twins >= 0], "twin": self._slots[twins[twins >= 0]]})

    def sizes(self, slots: np.ndarray) -> np.ndarray:
        """How many terms each sentence has."""
        return self._sizes.take(self._rows(slots))

    def terms(self, slots: np.ndarray) -> pa.Table:
        """A row for each term of these sentences, with its kind."""
        rows = self._rows(slots)
        kinds = self._kinds.select(["term_key", "prior", "is_figure", "is_date", "is_name"])
        terms = kinds.take(self._kind.take(self._places(rows)))
        return terms.append_column("slot", pa.array(np.repeat(slots, self._sizes[rows])))

    def counts(self, slots: np.ndarray) -> pa.Table:
        """For each of their terms, its `prior`, the `df` in its window, and where those sentences end in the index."""
        rows = self._rows(slots)
        places, sizes = self._places(rows), self._sizes[rows]
        start, df = self._postings.find(places, *(np.repeat(self._starts[end[rows]], sizes) for end in self._window))
        columns = {
            "slot": np.repeat(slots, sizes),
            "prior": self._kinds["prior"].to_numpy().take(self._kind.take(places)),
            "df": df.astype(np.int32),
            "reached": start + df,
            "history_size": np.repeat(self.sentences["history_size"].to_numpy()[rows], sizes),
        }
        return pa.table(columns)

    def proposals(self, probes: pa.Table) -> pa.Table:
        """For each probe's `slot` and `weight`, the latest `count` of the sentences before `reached` with its term."""
        count = probes["count"].to_numpy()
        holders = self._holders.take(ranges(probes["reached"].to_numpy() - count, count)).astype(np.intp)
        repeated = {name: np.repeat(probes[name].to_numpy(), count) for name in ("slot", "weight")}
        return pa.table(repeated | {"earlier": self._slots.take(holders), "size": self._sizes.take(holders)})

    def hits(self, pairs: pa.Table, slots: np.ndarray) -> Hits:
        """What each `slot` of the pairs shares with its `earlier`, as rows of `terms(slots)`. Pairs come by slot."""
        rows, earlier = self._rows(slots), self._rows(pairs["earlier"].to_numpy())
        numbers, sizes = np.searchsorted(slots, pairs["slot"].to_numpy()), self._sizes.take(earlier)
        own, bounds = self._term_keys.take(self._places(rows)), offsets(self._sizes[rows])
        # A few sentences at a time are written into a table, a line for each term. Line 0 is for terms that none has.
        lines, present = np.zeros(self._term_keys.max(initial=0) + 1, dtype=np.intp), distinct(own)
        lines[present] = np.arange(1, len(present) + 1) * SENTENCES_AT_ONCE
        table = np.zeros((len(present) + 1) * SENTENCES_AT_ONCE, dtype=np.int32)
        cells = lines.take(own) + np.repeat(np.arange(len(rows)) % SENTENCES_AT_ONCE, self._sizes[rows])
        found, counts = [table[:0]], [numbers[:0]]
        for first in range(0, len(rows), SENTENCES_AT_ONCE):
            low, high = bounds[first], bounds[min(first + SENTENCES_AT_ONCE, len(rows))]
            table[cells[low:high]] = np.arange(low + 1, high + 1)
            part = slice(*numbers.searchsorted([first, first + SENTENCES_AT_ONCE]))
            asked = lines.take(self._term_keys.take(self._places(earlier[part])))
            asked += np.repeat(numbers[part] - first, sizes[part])
            answers = table.take(asked)
            shared = np.flatnonzero(answers > low)
            found.append(answers.take(shared))
            counts.append(np.diff(shared.searchsorted(offsets(sizes[part]))))
        return Hits(np.concatenate(found) - 1, offsets(np.concatenate(counts)))

    def described(self, slots: np.ndarray) -> pa.Table:
        """These sentences, each with its `size` in terms."""
        return self.sentences.take(self._rows(slots)).append_column("size", pa.array(self.sizes(slots)))

    def kinds(self, slots: np.ndarray) -> pa.Table:
        """The kinds of these sentences' words, and of the other words with their terms."""
        present = self._term_keys.take(self._places(self._rows(slots)))
        is_present = np.isin(self._kinds["term_key"].to_numpy(), present, kind="table")
        return self._kinds.filter(is_present | (self._kinds["prior"].to_numpy() == 0))
