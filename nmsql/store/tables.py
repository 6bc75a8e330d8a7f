"""Handing Arrow tables to queries."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import duckdb
import pyarrow as pa

from nmsql.resources import sql
from nmsql.store.connection import Connection

# DuckDB advises `sql()` to spare a copy, but that binds a query twice, which costs small jobs far more.
warnings.filterwarnings("ignore", "Arrow output on a DB-API result", module=__name__)

_statements: dict[str, duckdb.Statement | str] = {}


class Rows:
    """An Arrow table as a bare stream. DuckDB would scan the table itself through `pyarrow.dataset`, which is slow to
    import, and adds threads and a millisecond to each query."""

    def __init__(self, table: pa.Table) -> None:
        self.table = table

    def __arrow_c_schema__(self) -> object:
        return self.table.schema.__arrow_c_schema__()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.table.__arrow_c_stream__(requested_schema)


def parsed(connection: Connection, text: str) -> duckdb.Statement | str:
    """Parsing is a good part of a small query's cost, so each is parsed once. A script is left as it is."""
    if text not in _statements:
        statements = connection.extract_statements(text)
        _statements[text] = statements[0] if len(statements) == 1 else text
    return _statements[text]


def run(connection: Connection, query: str, values: dict[str, Any] | None = None, **tables: pa.Table) -> pa.Table:
    """The result of `sql/QUERY.sql`, which knows each of `tables` by its keyword."""
    with _registered(connection, tables):
        return connection.execute(parsed(connection, sql(query)), values).to_arrow_table()


def append(connection: Connection, table: str, rows: pa.Table, **shared: Any) -> None:
    """Add rows to a table of the store. Each keyword is a column that has one value in all of them."""
    query = f"insert into store.{table} by name select *, unnest($shared) from appended"
    with _registered(connection, {"appended": rows}):
        connection.execute(parsed(connection, query), {"shared": shared})


@contextmanager
def _registered(connection: Connection, tables: dict[str, pa.Table]) -> Iterator[None]:
    streams = {name: Rows(table) for name, table in tables.items()}
    for name, rows in streams.items():
        connection.register(name, rows)
    yield
    for rows in streams.values():
        # Unregistering is slow, and DuckDB would still hold on to the rows until the transaction ends.
        rows.table = pa.table({})
