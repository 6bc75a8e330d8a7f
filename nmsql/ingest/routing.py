"""Categorisation: sending each row that has no topic to the topic whose description is closest."""

from collections.abc import Iterable, Mapping
from functools import cache

import pyarrow as pa
import pyarrow.compute as pc

from nmsql.errors import NmsqlError
from nmsql.ingest.identity import DEFAULT_TOPIC, replaced
from nmsql.ingest.labels import label_sentences
from nmsql.ingest.merge import merge
from nmsql.ingest.remove import remove_documents
from nmsql.store.connection import Connection
from nmsql.store.tables import run
from nmsql.text import tokens

UNMATCHED = "(unmatched)"
# Rows analysed at a time, which bounds the memory that their terms take.
BATCH = 20_000
# The longest Chinese keyword that is looked for inside a longer word.
LONGEST_PART = 4


def descriptions(connection: Connection) -> dict[str, str]:
    return dict(connection.execute("select topic, description from store.topics where description not null").fetchall())


def describe(connection: Connection, described: Mapping[str, str]) -> pa.Table | None:
    """Store descriptions, and route what no topic has claimed so far. Returns any documents that moved."""
    if described.items() <= descriptions(connection).items():
        return None
    for topic, description in described.items():
        if topic in (UNMATCHED, DEFAULT_TOPIC):
            raise NmsqlError(f"The topic {topic!r} is for rows that have no other, so it cannot be described.")
        if not _Terms().of(description):
            raise NmsqlError(f"The description of topic {topic!r} has no word that could be matched.")
    table = pa.table({"topic": list(described), "description": list(described.values())})
    run(connection, "ingest/describe_topics", described=table)
    waiting = run(connection, "ingest/unrouted")
    topics = _closest_topics(connection, waiting, descriptions(connection))
    moves = pc.not_equal(topics, waiting["topic"])
    if not (moved := replaced(waiting, "topic", topics).filter(moves)):
        return None
    remove_documents(connection, waiting.filter(moves))
    merge(connection, moved.drop_columns(["document", "position"]))
    label_sentences(connection, moved)
    return moved


def route(connection: Connection, rows: pa.Table, described: Mapping[str, str]) -> pa.Table:
    """`rows`, each with a topic."""
    topics = run(connection, "ingest/earlier_routes", incoming=rows)["topic"].combine_chunks()
    lacking = pc.is_null(topics)
    found = _closest_topics(connection, rows.filter(lacking), described).combine_chunks()
    return replaced(rows, "topic", pc.replace_with_mask(topics, lacking, found))


def unmatched(rows: pa.Table) -> int:
    return pc.sum(pc.equal(rows["topic"], UNMATCHED)).as_py() or 0


def _closest_topics(connection: Connection, rows: pa.Table, described: Mapping[str, str]) -> pa.ChunkedArray:
    keywords = [_Terms().of(description) for description in described.values()]
    topics = pa.table({"topic": list(described), "terms": keywords})
    terms = _Terms(term for each in keywords for term in each)
    chunks = []
    for start in range(0, len(rows), BATCH):
        batch = rows.slice(start, BATCH)
        texts = zip(batch["title"].to_pylist(), batch["text"].to_pylist(), strict=True)
        found = pa.array([terms.of(f"{title or ''}\n{text}") for title, text in texts], pa.list_(pa.string()))
        items = pa.table({"arrival": batch["arrival"], "terms": found})
        chunks += run(connection, "ingest/route", described=topics, items=items)[0].chunks
    return pa.chunked_array(chunks, pa.string())


class _Terms:
    """The distinct terms of texts, as the default profile reads them."""

    def __init__(self, keywords: Iterable[str] = ()) -> None:
        from nmsql.text.recipe import Recipe, analyser

        self._analyser = analyser(Recipe(is_paper=False, by_sentence=True))
        self._chinese_keywords = {keyword for keyword in keywords if not keyword.isascii()}
        self._of_token = cache(self._read_token)

    def of(self, text: str) -> list[str]:
        lines = self._analyser.cut([self._analyser.normalise(line) for line in text.splitlines()])
        return list({term for line in lines for token in tokens.split(line) for term in self._of_token(token)})

    def _read_token(self, token: str) -> set[str]:
        _, kind, term = self._analyser.describe(token, token)
        # The segmenter keeps 强台风 whole, but whoever asked for 台风 wants it.
        parts = {token[at : at + size] for size in range(2, LONGEST_PART + 1) for at in range(len(token) - size + 1)}
        return ({term} if term and kind != "negation" else set()) | (parts & self._chinese_keywords)
