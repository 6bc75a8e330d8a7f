"""The format of a database file: its tables, its views and its version."""

import zlib
from functools import cache
from pathlib import Path

import duckdb

from nmsql.errors import NmsqlError
from nmsql.resources import sql, sql_path

FORMAT = 1


def create(connection: duckdb.DuckDBPyConnection) -> None:
    connection.begin()
    connection.execute(sql("store/schema"))
    connection.execute(sql("store/start_meta"), {"format": FORMAT})
    refresh_views(connection)
    connection.commit()


def check(connection: duckdb.DuckDBPyConnection, path: Path) -> bool:
    """Refuse a file that is not ours, or that a later release wrote. Says whether its views are this release's."""
    try:
        meta = dict(connection.execute("select key, value from store.meta").fetchall())
    except (duckdb.CatalogException, duckdb.BinderException):
        meta = {}
    if meta.get("application") != "nmsql":
        raise foreign(path)
    if meta["format"] != str(FORMAT):
        raise NmsqlError(
            f"{path} has format {meta['format']}, which is newer than this nmsql's format {FORMAT}. "
            "It was left untouched. Upgrade nmsql."
        )
    return meta["views"] == _digest()


def foreign(path: Path) -> NmsqlError:
    return NmsqlError(f"{path} is not an nmsql database. It was left untouched. The database is the first argument.")


def refresh_views(connection: duckdb.DuckDBPyConnection) -> None:
    """Views hold no data, so a release that changes them replaces them without a new format."""
    connection.execute(_views())
    connection.execute("update store.meta set value = ? where key = 'views'", [_digest()])


def _digest() -> str:
    return str(zlib.crc32(_views().encode()))


@cache
def _views() -> str:
    """Every file in `sql/views`. Their numbers put each after the views that it reads."""
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(sql_path("views").glob("*.sql")))
