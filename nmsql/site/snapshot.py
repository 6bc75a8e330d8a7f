"""Writing a database out as one SQLite file."""

import json
import sqlite3
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from typing import Any

import pyarrow as pa

from nmsql.progress import Progress
from nmsql.resources import sql
from nmsql.results.marks import Marker
from nmsql.score import runs
from nmsql.site import catalogue, search
from nmsql.site.recognising import APPLICATION_ID, FORMAT
from nmsql.store.connection import Connection

# Each has a query in sql/site/export. `documents` needs no work of DuckDB's, so SQLite can start on it at once.
EXPORTED = ("documents", "novelty", "site_terms", "site_parts", "site_streams", "site_periods", "site_sources")
BATCH_ROWS = 20_000
# One statement inserts this many rows, which is several times faster than one each.
STATEMENT_ROWS = 100
# A draft that fails is thrown away, so it needs no journal.
PRAGMAS = "pragma page_size = 8192; pragma journal_mode = off; pragma synchronous = off; pragma cache_size = -200000"

Batch = tuple[str, pa.RecordBatch]


def write(source: Connection, file: Path, stamp: str, progress: Progress) -> None:
    """`source` may be changed, so it is a copy of the user's database."""
    started = datetime.now(UTC)
    with closing(sqlite3.connect(file)) as target:
        target.executescript(f"{PRAGMAS}; pragma application_id = {APPLICATION_ID}; pragma user_version = {FORMAT}")
        target.executescript(sql("site/snapshot/tables"))
        views = {
            name for (name,) in source.execute("select view_name from duckdb_views() where not internal").fetchall()
        }
        copied = [name for name in catalogue.copied_views() if name in views]
        for name in copied:
            _create(target, name, source.sql(f"from {name} limit 0").to_arrow_table().schema)
        for (run,) in source.execute("select run from store.runs").fetchall():
            marker = Marker.of(source, runs.find(source, run))
            target.execute("insert into site_markers values (?, ?)", (run, marker.to_json()))

        queries = {name: sql(f"site/export/{name}") for name in EXPORTED} | {name: f"from {name}" for name in copied}
        counts = dict.fromkeys(queries, 0)
        [(total,)] = source.execute(sql("site/export/size")).fetchall()
        for name, batch in _ahead(_batches(source, queries)):
            _fill(target, name, batch)
            counts[name] += batch.num_rows
            progress("Publishing", min(sum(counts.values()), total), total)
        target.executescript(sql("site/snapshot/indexes") + sql("site/snapshot/views"))

        # Datasette counts a table's rows for each page of it, which for these views takes seconds.
        for name in ("sentence_novelty", "document_novelty", "coverage"):
            [(counts[name],)] = source.execute(f"select count(*) from {name}").fetchall()
        [counts["term_item"]] = target.execute("select coalesce(sum(size), 0) from site_terms").fetchone()
        facts: dict[str, Any] = {"stamp": stamp, "published": f"{started:%Y-%m-%d %H:%M:%S}", "counts": counts}
        facts["seconds"] = (datetime.now(UTC) - started).total_seconds()
        target.executemany("insert into site_facts values (?, ?)", [(key, json.dumps(facts[key])) for key in facts])
        target.commit()


def _batches(source: Connection, queries: dict[str, str]) -> Iterator[Batch]:
    for name, query in queries.items():
        if name == "novelty":
            source.execute(sql("site/export/keys"))
        for batch in source.sql(query).to_arrow_reader(BATCH_ROWS):
            yield name, batch


def _ahead(batches: Iterator[Batch], lead: int = 50) -> Iterator[Batch]:
    """The same batches, which DuckDB prepares on another thread while SQLite writes the earlier ones."""
    pool = ThreadPoolExecutor(1)
    try:
        coming = [pool.submit(next, batches, None) for _ in range(lead)]
        while (batch := coming.pop(0).result()) is not None:
            coming.append(pool.submit(next, batches, None))
            yield batch
    finally:
        pool.shutdown(cancel_futures=True)


def _create(target: sqlite3.Connection, name: str, schema: pa.Schema) -> None:
    def kind(of: pa.DataType) -> str:
        if pa.types.is_integer(of) or pa.types.is_boolean(of):
            return "integer"
        return "real" if pa.types.is_floating(of) or pa.types.is_decimal(of) else "text"

    columns = ", ".join(f'"{field.name}" {kind(field.type)}' for field in schema)
    target.execute(f"create table {name} ({columns})")


def _fill(target: sqlite3.Connection, name: str, batch: pa.RecordBatch) -> None:
    # Python binds a null far more slowly than a value, so columns that hold nothing else are left out.
    columns = {
        field.name: _values(column)
        for field, column in zip(batch.schema, batch.columns, strict=True)
        if column.null_count < len(column)
    }
    _insert(target, name, columns)
    if name == "novelty":
        texts = columns["text"]
        if "title" in columns:
            # A sentence is found by its own words, and a document by its title too.
            rows = zip(columns["title"], texts, columns["id"], columns["document_id"], strict=True)
            texts = [f"{title}。{text}" if title and own == whole else text for title, text, own, whole in rows]
        # A row at a time, since the index is written out after any statement of several rows.
        indexed = zip(columns["item"], map(search.indexed, texts), strict=True)
        target.executemany("insert into site_search (rowid, text) values (?, ?)", indexed)


def _values(column: pa.Array) -> list[Any]:
    kind = column.type
    if pa.types.is_boolean(kind):
        column = column.cast(pa.int8())
    elif pa.types.is_decimal(kind):
        column = column.cast(pa.float64())
    elif pa.types.is_timestamp(kind):
        column = column.cast(pa.timestamp("s"), safe=False).cast(pa.string())
    elif pa.types.is_nested(kind):
        return [value if value is None else json.dumps(value, ensure_ascii=False) for value in column.to_pylist()]
    # NumPy makes Python's values several times faster than Arrow does, but has no null for a number.
    if column.null_count and not pa.types.is_string(column.type):
        return column.to_pylist()
    return column.to_numpy(zero_copy_only=False).tolist()


def _insert(target: sqlite3.Connection, table: str, columns: dict[str, list[Any]]) -> None:
    names, width = ", ".join(f'"{name}"' for name in columns), len(columns)
    cells = list(chain.from_iterable(zip(*columns.values(), strict=True)))
    row = f"({', '.join('?' * width)})"
    for start in range(0, len(cells), width * STATEMENT_ROWS):
        values = cells[start : start + width * STATEMENT_ROWS]
        target.execute(f"insert into {table} ({names}) values {', '.join([row] * (len(values) // width))}", values)
