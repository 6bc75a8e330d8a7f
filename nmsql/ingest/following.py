"""Storing a batch of a feed's rows, and reading back their verdicts."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from nmsql.ingest import identity
from nmsql.ingest.load import with_topics
from nmsql.ingest.merge import merge
from nmsql.read.incoming import Incoming
from nmsql.resources import sql
from nmsql.store.connection import Connection
from nmsql.table import Table


def without_repeated_ids(batch: Incoming) -> Iterator[Incoming]:
    """The batch, cut before each id that comes again: that line may be an edit, and has a verdict of its own."""
    start = 0
    seen: set[tuple[str | None, str | None]] = set()
    keys = zip(batch.rows["topic"].to_pylist(), batch.rows["id"].to_pylist(), strict=True)
    has_topics = not batch.rows["topic"].null_count
    for index, (topic, given) in enumerate(keys):
        key = (topic if has_topics else None, given)
        if given is not None and key in seen:
            yield replace(batch, rows=batch.rows.slice(start, index - start))
            start, seen = index, set()
        seen.add(key)
    yield replace(batch, rows=batch.rows.slice(start))


def store(connection: Connection, batch: Incoming) -> dict[int, dict[str, Any]]:
    """Store the rows. Returns the `line` and `status` of each, by the key of its document."""
    now = datetime.now(UTC).replace(tzinfo=None)
    # A feed has no file name to tell today's line from the same line tomorrow, so the moment stands in for it.
    inputs = [replace(batch, name=now.isoformat())]
    rows = with_topics(connection, identity.with_ids(connection, identity.stack(connection, inputs), inputs), inputs)
    merged = merge(connection, rows, now)
    statuses = dict.fromkeys(merged.added["arrival"].to_pylist(), "added")
    statuses |= dict.fromkeys(merged.changed["arrival"].to_pylist(), "changed")
    return {
        document: {"line": line, "status": statuses.get(arrival, "already there")}
        for arrival, (document, line) in enumerate(
            zip(merged.documents.tolist(), rows["place"].to_pylist(), strict=True)
        )
    }


def verdicts(connection: Connection, stored: dict[int, dict[str, Any]], run: str) -> list[dict[str, Any]]:
    found = Table.fetch(connection.execute(sql("ingest/verdicts"), {"run": run, "documents": list(stored)}))
    rows = (stored[row.pop("document")] | row for row in found)
    return sorted(rows, key=lambda row: (row["line"], row["position"]))
