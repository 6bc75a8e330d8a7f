"""The keys under which a segmentation stores its words, and which of those words a run keeps."""

from itertools import filterfalse

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nmsql.store import tables
from nmsql.store.connection import Connection
from nmsql.text.segment import NO_WORD, SEPARATOR

# The key of a token that has no term, and is not stored.
DROPPED = -1


class Vocabulary:
    """Reads from the database only the words that it is asked for, so that a small job has a small cost."""

    def __init__(self, connection: Connection, segmentation: int) -> None:
        self._connection = connection
        self.segmentation = segmentation
        self._word_keys = {NO_WORD: DROPPED}
        self._term_keys: dict[str, int] = {}
        query = "select count(*) from store.words where segmentation = ?"
        [(self._size,)] = connection.execute(query, [segmentation]).fetchall()

    def keys(self, words: list[str]) -> np.ndarray:
        """The key of each word, as `nmsql.text.segment` writes them. Those new to the database are added to it."""
        known = self._word_keys
        unknown = list(dict.fromkeys(filterfalse(known.__contains__, words)))
        if unknown and len(known) <= self._size:
            self._load(_columns(unknown)["term"])
            unknown = list(filterfalse(known.__contains__, unknown))
        if unknown:
            self._add(unknown)
        return np.fromiter(map(known.__getitem__, words), np.int32, len(words))

    def _load(self, terms: pa.Array) -> None:
        values = {"segmentation": self.segmentation, "separator": SEPARATOR}
        rows = tables.run(self._connection, "segment/words_of_terms", values, wanted=pa.table({"term": terms}))
        word, word_key, term, term_key = (column.to_pylist() for column in rows.columns)
        self._word_keys.update(zip(word, word_key, strict=True))
        self._term_keys.update(zip(term, term_key, strict=True))

    def _add(self, words: list[str]) -> None:
        keys = range(self._size, self._size + len(words))
        self._size += len(words)
        self._word_keys.update(zip(words, keys, strict=True))
        columns = _columns(words)
        # A term takes the key of the first word that had it.
        terms = columns["term"].to_numpy(zero_copy_only=False)
        term_keys = np.fromiter(map(self._term_keys.setdefault, terms, keys), np.int32, len(words))
        rows = pa.table(columns | {"word_key": np.arange(keys.start, keys.stop), "term_key": term_keys})
        tables.append(self._connection, "words", rows, segmentation=self.segmentation)


def _columns(words: list[str]) -> dict[str, pa.Array]:
    parts = pc.split_pattern(pa.array(words, pa.string()), SEPARATOR, max_splits=2)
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
            self._kept.append(tables.run(self._connection, "score/words", values, used=pa.table({"word_key": new})))
            self._asked = np.concatenate([self._asked, new])
        kept = pa.concat_tables(self._kept)
        return kept.filter(is_used[kept["word_key"].to_numpy()]).combine_chunks()
