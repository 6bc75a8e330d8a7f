"""The keys under which a segmentation stores its words."""

import pyarrow as pa

from nmsql.store import tables
from nmsql.store.connection import Connection
from nmsql.text.segment import Word

# The key of a token that has no term, and is not stored.
DROPPED = -1


class Vocabulary:
    """Reads from the database only the words that it is asked for, so that a small job has a small cost."""

    def __init__(self, connection: Connection, segmentation: int) -> None:
        self._connection = connection
        self.segmentation = segmentation
        self._word_keys: dict[Word, int] = {}
        self._term_keys: dict[str, int] = {}
        query = "select count(*) from store.words where segmentation = ?"
        [(self._size,)] = connection.execute(query, [segmentation]).fetchall()

    def keys(self, lists: list[list[Word]]) -> list[list[int]]:
        """The key of each word of each list. Words that are new to the database are added to it."""
        known = self._word_keys
        unknown = list(dict.fromkeys(word for words in lists for word in words if word not in known and word[2]))
        if unknown and len(known) < self._size:
            self._load({term for _, _, term in unknown})
        if new := [word for word in unknown if word not in known]:
            self._add(new)
        return [[known.get(word, DROPPED) for word in words] for words in lists]

    def _load(self, terms: set[str]) -> None:
        wanted = pa.table({"term": pa.array(terms, pa.string())})
        rows = tables.run(
            self._connection, "segment/words_of_terms", {"segmentation": self.segmentation}, wanted=wanted
        )
        word, tag, term, word_key, term_key = (column.to_pylist() for column in rows.columns)
        self._word_keys.update(zip(zip(word, tag, term, strict=True), word_key, strict=True))
        self._term_keys.update(zip(term, term_key, strict=True))

    def _add(self, words: list[Word]) -> None:
        keys = range(self._size, self._size + len(words))
        self._size += len(words)
        self._word_keys.update(zip(words, keys, strict=True))
        word, tag, term = zip(*words, strict=True)
        # A term takes the key of the first word that had it.
        term_keys = list(map(self._term_keys.setdefault, term, keys))
        rows = pa.table({"word": word, "tag": tag, "term": term, "word_key": keys, "term_key": term_keys})
        tables.append(self._connection, "words", rows, segmentation=self.segmentation)
