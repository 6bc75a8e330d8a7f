"""Merging identified rows into the stored documents."""

from dataclasses import dataclass
from datetime import datetime

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nmsql.ingest.identity import replaced
from nmsql.ingest.order import place
from nmsql.ingest.rewind import rewound
from nmsql.store.connection import Connection
from nmsql.store.tables import run

DIFFERENCES = ("is_edited", "is_moved", "is_relabelled", "is_redescribed")
# The join that finds stored rows holds a second copy of the incoming ones.
COMPARED_AT_ONCE = 1_000_000


@dataclass(frozen=True)
class Merged:
    # The key of each row's document.
    documents: np.ndarray
    # The rows that were new.
    added: pa.Table
    # The rows that changed a stored document, as `ingest/find_known` describes them.
    changed: pa.Table


def merge(connection: Connection, rows: pa.Table, now: datetime | None = None) -> Merged:
    """Add or update each of `rows`, whose ids are unique within their topics and whose `arrival` rises.

    New rows without a time get `now`, if that is given.
    """
    slices = (rows.slice(start, COMPARED_AT_ONCE) for start in range(0, len(rows) or 1, COMPARED_AT_ONCE))
    known = pa.concat_tables(run(connection, "ingest/find_known", incoming=each) for each in slices)
    changes = known.filter(np.any([known[name].to_numpy() for name in DIFFERENCES], axis=0)) if known else known
    places = np.searchsorted(rows["arrival"].to_numpy(), known["arrival"].to_numpy())
    keys = np.arange(len(rows))
    if changes or len(known) < len(rows):
        keys += _take_keys(connection, len(rows))
    rows = rows.append_column("document", pa.array(keys))
    if changes:
        _change(connection, rows, changes)
    if known:
        rows = rows.filter(~np.isin(np.arange(len(rows)), places))
        keys = keys.copy()
        keys[places] = np.where(known["is_edited"].to_numpy(), keys[places], known["document"].to_numpy())
    if rows:
        _add(connection, rows, now)
    return Merged(keys, rows, changes)


def _take_keys(connection: Connection, count: int) -> int:
    [(first,)] = connection.execute("select value::bigint from store.meta where key = 'next_document'").fetchall()
    connection.execute("update store.meta set value = ? where key = 'next_document'", [str(first + count)])
    return int(first)


def _change(connection: Connection, rows: pa.Table, changes: pa.Table) -> None:
    with rewound(connection, run(connection, "ingest/disturbed_by_changes", incoming=rows, changes=changes)):
        run(connection, "ingest/update_details", incoming=rows, changes=changes)
        if edited := changes.filter(changes["is_edited"]):
            run(connection, "store/forget_texts", gone=edited)
            run(connection, "ingest/update_texts", incoming=rows, changes=edited)
    if relabelled := changes.filter(changes["is_relabelled"]):
        run(connection, "store/forget_sweeps", relabelled=relabelled)


def _add(connection: Connection, rows: pa.Table, now: datetime | None) -> None:
    topics = pc.dictionary_encode(rows["topic"]).combine_chunks()
    codes = topics.indices.to_numpy()
    growth = pa.table(
        {"topic": topics.dictionary, "code": np.arange(len(topics.dictionary)), "added": np.bincount(codes)}
    )
    placed = place(codes, rows["time"], run(connection, "ingest/topic_ends", growth=growth), now)
    if now:
        rows = replaced(rows, "time", rows["time"].fill_null(now))
    additions = rows.append_column("position", placed.position).append_column("sort_time", placed.sort_time)
    disturbed = run(connection, "ingest/disturbed_by_late_rows", additions=additions) if placed.has_late_rows else None
    with rewound(connection, disturbed):
        run(connection, "ingest/add_documents", additions=additions)
    run(connection, "ingest/grow_topics", growth=growth)
