"""The keys under which a segmentation stores its words, and which of those words a run keeps."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nmsql.lists import first_places, numbered
from nmsql.store import tables
from nmsql.store.connection import Connection
from nmsql.text.words import SEPARATOR


class _Keys:
    """Distinct strings, each with a key."""

    def __init__(self) -> None:
        self.strings, self.keys = pa.array([], pa.string()), np.zeros(0, dtype=np.int32)

    def add(self, strings: pa.Array, keys: np.ndarray) -> np.ndarray:
        """A string that is new takes the first key that comes with it. Returns the key of each."""
        known = len(self.strings)
        self.strings, numbers = numbered(self.strings, [strings])
        self.keys = np.append(self.keys, keys[first_places(numbers, known, len(self.strings))])
        return self.keys[numbers]


class Vocabulary:
    """Reads from the database only the words that it is asked for, so that a small job has a small cost."""

    def __init__(self, connection: Connection, segmentation: int) -> None:
        self._connection = connection
        self.segmentation = segmentation
        self._words, self._terms = _Keys(), _Keys()
        query = "select count(*) from store.words where segmentation = ?"
        [(self._size,)] = connection.execute(query, [segmentation]).fetchall()

    def keys(self, words: list[pa.Array]) -> np.ndarray:
        """The key of each word, as `nmsql.text.words` writes them. Those new to the database are added to it."""
        known = self._words
        if len(known.keys) < self._size:
            self._load(_columns(numbered(known.strings, words)[0][len(known.keys) :])["term"])
        known.strings, numbers = numbered(known.strings, words)
        if new := known.strings[len(known.keys) :]:
            keys, columns = np.arange(self._size, self._size + len(new), dtype=np.int32), _columns(new)
            known.keys, self._size = np.append(known.keys, keys), self._size + len(new)
            # A term takes the key of the first word that had it.
            rows = pa.table(columns | {"word_key": keys, "term_key": self._terms.add(columns["term"], keys)})
            tables.append(self._connection, "words", rows, segmentation=self.segmentation)
        return known.keys[numbers]

    def _load(self, terms: pa.Array) -> None:
        values = {"segmentation": self.segmentation, "separator": SEPARATOR}
        rows = tables.run(self._connection, "score/words_of_terms", values, wanted=pa.table({"term": terms}))
        word, word_key, term, term_key = (column.combine_chunks() for column in rows.columns)
        self._words.add(word, word_key.to_numpy())
        self._terms.add(term, term_key.to_numpy())


def _columns(words: pa.Array) -> dict[str, pa.Array]:
    parts = pc.split_pattern(words, SEPARATOR, max_splits=2)
    return {name: pc.list_element(parts, at) for at, name in enumerate(("tag", "term", "word"))}


class KeptWords:
    """The words that a run keeps. The database is asked about each word once."""

    def __init__(self, connection: Connection, run: str) -> None:
        self._connection, self._run = connection, run
        self._asked = np.zeros(0, dtype=np.int64)
        self._kept: list[pa.Table] = []

    def among(self, word_keys: pa.ChunkedArray) -> pa.Table:
        """Those that are in these lists: `word_key`, `word`, `tag`, `term` and `term_key`."""
        keys = pc.list_flatten(word_keys).to_numpy()
        is_used = np.zeros(max(keys.max(initial=0), self._asked.max(initial=0)) + 1, dtype=bool)
        is_used[keys] = True
        new = np.setdiff1d(np.flatnonzero(is_used), self._asked, assume_unique=True)
        if len(new) or not self._kept:
            values = {"run": self._run, "lowest": int(new.min(initial=len(is_used)))}
            # With keys of the stored type, DuckDB can filter the scan by them.
            used = pa.table({"word_key": new.astype(np.int32)})
            self._kept.append(tables.run(self._connection, "score/words", values, used=used))
            self._asked = np.concatenate([self._asked, new])
        kept = pa.concat_tables(self._kept)
        return kept.filter(is_used[kept["word_key"].to_numpy()]).combine_chunks()
