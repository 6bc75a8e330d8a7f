"""Storing a batch of a feed's rows, and reading back their verdicts."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

import numpy as np
import pyarrow as pa

from nmsql.ingest import identity
from nmsql.ingest.load import with_topics
from nmsql.ingest.merge import merge
from nmsql.read.incoming import Incoming
from nmsql.store.connection import Connection
from nmsql.store.tables import run


def without_repeated_ids(batch: Incoming) -> Iterator[Incoming]:
    """The batch, cut before each id that comes again: that line may be an edit, and has a verdict of its own."""
    start, seen = 0, set()
    keys = zip(batch.rows["topic"].to_pylist(), batch.rows["id"].to_pylist(), strict=True)
    has_topics = not batch.rows["topic"].null_count
    for index, (topic, given) in enumerate(keys):
        key = (topic if has_topics else None, given)
        if given is not None and key in seen:
            yield replace(batch, rows=batch.rows.slice(start, index - start))
            start, seen = index, set()
        seen.add(key)
    yield replace(batch, rows=batch.rows.slice(start))


def store(connection: Connection, batch: Incoming) -> pa.Table:
    """Store the rows. Returns them, each with its `status`."""
    now = datetime.now(UTC).replace(tzinfo=None)
    # A feed has no file name to tell today's line from the same line tomorrow, so the moment stands in for it.
    inputs = [replace(batch, name=now.isoformat())]
    rows = with_topics(connection, identity.with_ids(connection, identity.stack(connection, inputs), inputs), inputs)
    merged = merge(connection, rows, now)
    status = np.full(len(rows), "already there", dtype=object)
    status[merged.added["arrival"].to_numpy()] = "added"
    status[merged.changed["arrival"].to_numpy()] = "changed"
    return rows.append_column("status", pa.array(status, pa.string()))


def verdicts(connection: Connection, rows: pa.Table, run_name: str) -> list[dict[str, Any]]:
    return run(connection, "ingest/verdicts", {"run": run_name}, incoming=rows).to_pylist()
