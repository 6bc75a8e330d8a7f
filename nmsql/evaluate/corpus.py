"""The labelled part of a database, by language, as an experiment copies it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from nmsql.store import tables
from nmsql.store.connection import Connection, in_memory
from nmsql.text.sentences import split

LANGUAGES = {"zh": "Chinese", "en": "English"}


@dataclass(frozen=True)
class Corpus:
    language: str
    # In order of arrival.
    topics: pa.Table
    documents: pa.Table
    sentence_labels: pa.Table

    def levels(self) -> list[str]:
        """The levels that have labels. Where nearly every row is one sentence, its label serves for both."""
        texts = self.documents.filter(pc.field("label").is_valid())["text"]
        sample = texts[:: len(texts) // 200 + 1].to_pylist()
        are_sentences = sum(len(split(text)) == 1 for text in sample) > 0.8 * len(sample)
        has_labels = {"document": bool(sample), "sentence": bool(self.sentence_labels) or are_sentences}
        return [level for level, has in has_labels.items() if has]

    @contextmanager
    def copied(self) -> Iterator[Connection]:
        """A database of its own, so that an experiment touches no run of the user's and keeps nobody waiting."""
        with in_memory() as connection:
            connection.from_arrow(self.documents).insert_into("store.documents")
            connection.from_arrow(self.sentence_labels).insert_into("store.sentence_labels")
            connection.from_arrow(self.topics).select("topic, size, null").insert_into("store.topics")
            yield connection


def read(connection: Connection) -> list[Corpus]:
    topics = tables.run(connection, "evaluate/labelled_topics")
    labels = connection.table("store.sentence_labels").to_arrow_table()
    found = []
    for language in LANGUAGES:
        if chosen := topics.filter(pc.field("language") == language):
            documents = tables.run(connection, "evaluate/chosen_documents", chosen=chosen)
            own_labels = labels.filter(pc.is_in(labels["document"], documents["document"]))
            found.append(Corpus(language, chosen, documents, own_labels))
    return found


def aligned(corpora: list[Corpus]) -> tuple[list[list[str]], bool]:
    """Each corpus's topics in the order in which to resample them, and whether that pairs each with its translation.

    Translations are known by their labels: every topic has a counterpart with the same ones in the same places.
    Where several topics share a pattern, as sentence pairs do, they must also have arrived in the same order.
    """
    topics = [corpus.topics["topic"].to_pylist() for corpus in corpora]
    patterns = [corpus.topics["pattern"].to_pylist() for corpus in corpora]
    if len(corpora) < 2 or sorted(patterns[0]) != sorted(patterns[1]):
        return topics, False
    if len(set(patterns[0])) < len(patterns[0]):
        return topics, patterns[0] == patterns[1]
    counterparts = dict(zip(patterns[1], topics[1], strict=True))
    return [topics[0], [counterparts[pattern] for pattern in patterns[0]]], True
