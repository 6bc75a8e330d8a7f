"""Handing Arrow tables to queries."""

from typing import Any

import pyarrow as pa

from nmsql.resources import sql
from nmsql.store.connection import Connection


def run(connection: Connection, query: str, values: dict[str, Any] | None = None, **tables: pa.Table) -> pa.Table:
    """The result of `sql/QUERY.sql`, which knows each of `tables` by its keyword."""
    for name, table in tables.items():
        connection.register(name, table)
    result = connection.sql(sql(query), params=values)
    rows = pa.table({}) if result is None else result.to_arrow_table()
    for name in tables:
        connection.unregister(name)
    return rows


def append(connection: Connection, table: str, rows: pa.Table, **shared: Any) -> None:
    """Add rows to a table of the store. Each keyword is a column that has one value in all of them."""
    connection.register("appended", rows)
    connection.execute(f"insert into store.{table} by name select *, unnest($shared) from appended", {"shared": shared})
    connection.unregister("appended")
