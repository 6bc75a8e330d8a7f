"""Opening a database file: its format check, its lock, and one transaction to a command."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from nmsql.errors import NmsqlError
from nmsql.store import schema

Connection = duckdb.DuckDBPyConnection

CONFIG: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
}


def scratch(threads: int | None = None) -> Connection:
    """A database in memory, for work that needs no file."""
    return duckdb.connect(config=CONFIG | ({"threads": threads} if threads else {}))


@contextmanager
def reading(path: Path, wait: float) -> Iterator[Connection]:
    with _connect(path, wait, read_only=True) as connection:
        schema.check(connection, path)
        yield connection


@contextmanager
def writing(path: Path, wait: float, create: bool = False) -> Iterator[Connection]:
    """A connection inside a transaction, which is committed only if the block ends well."""
    if create and not path.exists():
        draft = path.with_name(f"{path.name}.{os.getpid()}.new")
        with duckdb.connect(draft, config=CONFIG) as connection:
            schema.create(connection)
        draft.rename(path)
    with _connect(path, wait, read_only=False) as connection:
        schema.check(connection, path)
        connection.begin()
        schema.refresh_views(connection)
        yield connection
        connection.commit()


def _connect(path: Path, wait: float, read_only: bool) -> Connection:
    if not path.exists():
        raise NmsqlError(f"{path} does not exist. `nmsql ingest {path} FILE` creates it.")
    deadline = time.monotonic() + wait
    while True:
        try:
            return duckdb.connect(path, read_only=read_only, config=CONFIG)
        except duckdb.IOException as error:
            if "lock" not in str(error) or time.monotonic() > deadline:
                raise NmsqlError(str(error)) from None
            time.sleep(0.05)
