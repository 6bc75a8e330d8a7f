"""Why an item got its verdict: what covers each part of it, and what is left over."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from nmsql.errors import NmsqlError
from nmsql.resources import sql
from nmsql.results.marks import Marker, Piece, joined
from nmsql.score.runs import Run
from nmsql.settings import TOLERANCE
from nmsql.store.connection import Connection
from nmsql.table import Table
from nmsql.wording import listed


@dataclass(frozen=True)
class Cover:
    """An earlier item, the part of it that covers ours, and our words that it has too."""

    id: str
    time: datetime | None
    source: str | None
    text: str
    shared_terms: list[str]


@dataclass(frozen=True)
class Part:
    """A sentence, or a whole document under the paper's profiles. One that says nothing has no score."""

    start: int
    stop: int
    text: str
    score: float | None
    is_novel: bool
    new_terms: list[str]
    covers: list[Cover]
    pieces: list[Piece]


@dataclass(frozen=True)
class Explanation:
    run: str
    topic: str
    id: str
    text: str
    score: float
    is_exact: bool
    threshold: float
    is_novel: bool
    # By characters, how much of what it says is in novel parts.
    new_share: float
    parts: list[Part]


def explain(connection: Connection, run: Run, id: str, topic: str | None) -> Explanation:
    """`id` may be a document's or a sentence's, wherever the run has judged sentences."""
    document = _document(connection, id, topic)
    keys = {"run": run.name, "document": document["document"]}
    rows = list(Table.fetch(connection.execute(sql("results/parts"), keys)))
    if not rows:
        raise NmsqlError(f"Run {run.name} has not scored {id!r} yet. `nmsql score --run {run.name}` does that.")
    if document["is_sentence"]:
        if not run.recipe.by_sentence:
            raise NmsqlError(f"Run {run.name} judges whole documents. Ask for {document['id']!r}.")
        rows = [row for row in rows if f"{document['id']}:{row['sentence']}" == id]
        if not rows:
            raise NmsqlError(f"{document['id']!r} has no such sentence as {id!r}. Sentences are numbered from 0.")

    covers: dict[int, list[dict[str, Any]]] = {}
    query = "from coverage where run = ? and topic = ? and document_id = ? order by rank"
    for cover in Table.fetch(connection.execute(query, [run.name, document["topic"], document["id"]])):
        covers.setdefault(cover["sentence"], []).append(cover)
    marker, threshold = Marker.of(connection, run), run.settings.threshold
    parts = [_part(marker, document["text"], row, covers.get(row["sentence"], []), threshold) for row in rows]

    scored = [part for part in parts if part.score is not None]
    score = max((part.score or 0 for part in scored), default=max(row["item_score"] for row in rows))
    is_novel = score > threshold + TOLERANCE
    said = sum(len(part.text) for part in scored)
    return Explanation(
        run=run.name,
        topic=document["topic"],
        id=id,
        text=parts[0].text if document["is_sentence"] else document["text"],
        score=score,
        is_exact=all(row["is_exact"] for row in rows),
        threshold=threshold,
        is_novel=is_novel,
        new_share=sum(len(part.text) for part in scored if part.is_novel) / said if said else float(is_novel),
        parts=parts,
    )


def _document(connection: Connection, id: str, topic: str | None) -> dict[str, Any]:
    document_id, _, sentence = id.rpartition(":")
    values = {"id": id, "document_id": document_id if sentence.isdigit() else id, "topic": topic}
    found = list(Table.fetch(connection.execute(sql("results/find_item"), values)))
    if not found:
        raise NmsqlError(f"There is no item {id!r}" + (f" in topic {topic!r}." if topic is not None else "."))
    topics = [row["topic"] for row in found if row["is_sentence"] == found[0]["is_sentence"]]
    if len(topics) > 1:
        raise NmsqlError(f"{len(topics):,} topics have an item {id!r}. Choose one with --topic: {listed(topics, 10)}.")
    return found[0]


def _part(marker: Marker, whole: str, row: dict[str, Any], covers: list[dict[str, Any]], threshold: float) -> Part:
    text = whole[row["start"] : row["stop"]]

    def words(pieces: list[Piece], kind: str) -> list[str]:
        return list(dict.fromkeys(piece.text for piece in pieces if piece.kind == kind))

    earlier = [cover["earlier_text"] for cover in covers]
    pieces = marker.mark(text, earlier)
    is_novel = row["score"] is not None and row["score"] > threshold + TOLERANCE
    if is_novel and not marker.recipe.is_paper and not words(pieces, "new"):
        # Then the news may lie in a word that is no term, such as "from" for "to".
        pieces = Marker(marker.recipe).mark(text, earlier)
    return Part(
        start=row["start"],
        stop=row["stop"],
        text=text,
        score=row["score"],
        is_novel=is_novel,
        new_terms=words(pieces, "new"),
        covers=[
            Cover(
                id=cover["earlier_id"],
                time=cover["earlier_time"],
                source=cover["earlier_source"],
                text=cover["earlier_text"],
                shared_terms=words(marker.mark(text, [cover["earlier_text"]]), "shared"),
            )
            for cover in covers
        ],
        pieces=joined(pieces),
    )
