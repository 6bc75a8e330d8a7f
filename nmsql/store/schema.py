"""The format of a database file: its tables, its views and its version."""

import zlib
from functools import cache
from pathlib import Path

import duckdb

from nmsql.errors import NmsqlError
from nmsql.resources import sql, sql_path

FORMAT = 1


def create(connection: duckdb.DuckDBPyConnection) -> None:
    connection.execute(sql("store/schema"))
    connection.execute(f"insert into store.meta values ('application', 'nmsql'), ('format', {FORMAT}), ('views', '')")
    refresh_views(connection)


def check(connection: duckdb.DuckDBPyConnection, path: Path) -> None:
    """Refuse a file that is not ours, or that a later release wrote."""
    try:
        meta = dict(connection.execute("select key, value from store.meta").fetchall())
    except (duckdb.CatalogException, duckdb.BinderException):
        meta = {}
    if meta.get("application") != "nmsql":
        raise NmsqlError(f"{path} is not an nmsql database. It was left untouched.")
    if int(meta["format"]) > FORMAT:
        raise NmsqlError(f"{path} has format {meta['format']}, and this nmsql reads up to {FORMAT}. Upgrade nmsql.")


def refresh_views(connection: duckdb.DuckDBPyConnection) -> None:
    """Views hold no data, so a release that changes them replaces them without a new format."""
    digest = str(zlib.crc32(_views().encode()))
    if connection.execute("select value from store.meta where key = 'views'").fetchall() != [(digest,)]:
        connection.execute(_views())
        connection.execute("update store.meta set value = ? where key = 'views'", [digest])


@cache
def _views() -> str:
    """Every file in `sql/views`. Their numbers put each after the views that it reads."""
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(sql_path("views").glob("*.sql")))
