"""A database's file: creating it, waiting for a turn at it, and refusing one that is not ours."""

import os
import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from nmsql.errors import NmsqlError
from nmsql.store import schema

# The file is attached under one name, since DuckDB would call `store.duckdb` by the name of our schema.
CATALOG = "nmsql_file"
POLL_SECONDS = 0.01
# The oldest DuckDB that can open the files that we create.
STORAGE_VERSION = "v1.2.0"
# A quarter of DuckDB's own, so that a small job reads and rewrites less, and a large one has less left to commit.
ROW_GROUP_SIZE = 32_768

# A POSIX lock belongs to the whole process and is lost when any thread closes the file, so threads take turns here.
_turns: dict[Path, threading.Lock] = {}


class InUseError(NmsqlError):
    """Somebody else held the file for as long as we would wait."""


def default_wait() -> float:
    setting = os.environ.get("NMSQL_WAIT") or "60"
    if not re.fullmatch(r"\d+(\.\d+)?", setting):
        raise NmsqlError(f"NMSQL_WAIT is {setting!r}, which is not a number of seconds.")
    return float(setting)


@contextmanager
def attached(
    connection: duckdb.DuckDBPyConnection, path: Path, wait: float, write: bool, create: bool = False
) -> Iterator[None]:
    """Make the file this connection's database for the length of the block. Writers have it to themselves."""
    deadline = time.monotonic() + wait
    file = path.resolve()
    if write and "?" in str(file).removeprefix(file.drive):
        raise NmsqlError(f"Cannot write to {file}: DuckDB takes the ? for part of a URL. Use a path without one.")
    if re.search("[\ud800-\udfff]", str(file)):
        raise NmsqlError(f"DuckDB opens only paths in UTF-8, which {str(file)!r} is not. Rename it or its folder.")
    turn = _turns.setdefault(file, threading.Lock())
    if not turn.acquire(timeout=min(wait, threading.TIMEOUT_MAX)):
        raise _in_use(path, "another thread of this program", wait)
    is_new = False
    try:
        while True:
            if create and not file.exists():
                is_new = _create(connection, file)
            if (holder := _open(connection, path, write)) is None:
                break
            if time.monotonic() >= deadline:
                raise _in_use(path, holder, wait)
            time.sleep(POLL_SECONDS)
        try:
            yield
        except BaseException:
            with suppress(duckdb.Error, OSError):
                # Removed while it is still locked, and only if no other process has filled it in the meantime.
                if is_new and connection.execute("from store.topics limit 1").fetchone() is None:
                    file.unlink()
            raise
    finally:
        try:
            _detach(connection)
        finally:
            turn.release()


def _open(connection: duckdb.DuckDBPyConnection, path: Path, write: bool) -> str | None:
    """Attach the file, or say who holds it."""
    if not path.is_file():
        raise NmsqlError(f"{path} does not exist. `nmsql ingest {path} FILE` creates it.")
    try:
        # Merely opening a stranger's file for writing would fold its write-ahead log into it, so that is read first.
        if not write or Path(f"{path.resolve()}.wal").exists():
            _attach(connection, path, "read_only")
            schema.check(connection, path)
            if write:
                _detach(connection)
        if write:
            _attach(connection, path, f"read_write, row_group_size {ROW_GROUP_SIZE}")
            if not schema.check(connection, path):
                schema.refresh_views(connection)
    except duckdb.ResourceInUseException:
        return "another DuckDB connection of this program"
    except duckdb.IOException as error:
        if "not a valid DuckDB" in str(error):
            raise schema.foreign(path) from None
        if not re.search("Could not set lock|already open in", str(error)):
            raise
        process = re.search(r"PID (\d+)", str(error))
        return _describe(process[1]) if process else "another process"
    return None


def _attach(connection: duckdb.DuckDBPyConnection, path: Path, options: str) -> None:
    # ATTACH takes no parameters. Naming the type stops DuckDB from opening a CSV or SQLite file as a database.
    literal = duckdb.ConstantExpression(str(path.resolve()))
    connection.execute(f"attach {literal} as {CATALOG} (type duckdb, {options}); use {CATALOG}")


def _detach(connection: duckdb.DuckDBPyConnection) -> None:
    # If the closing checkpoint fails, on a full disk say, what was committed is still in the write-ahead log.
    with suppress(duckdb.Error):
        connection.execute(f"use memory; detach database if exists {CATALOG}")


def _create(connection: duckdb.DuckDBPyConnection, file: Path) -> bool:
    """Put an empty database in place, whole or not at all. False if another process was quicker."""
    if not file.parent.is_dir():
        raise NmsqlError(f"Cannot create {file}: the folder {file.parent} does not exist.")
    draft = file.with_name(f".nmsql-{os.urandom(8).hex()}.new")
    try:
        _attach(connection, draft, f"storage_version '{STORAGE_VERSION}'")
        schema.create(connection)
        connection.execute("checkpoint")
        _detach(connection)
        # The log of a database that was killed and then deleted would be replayed into this one.
        if (log := Path(f"{file}.wal")).exists() and not file.exists():
            log.unlink(missing_ok=True)
        with suppress(OSError):  # Unlike renaming, linking never replaces a file. Not every file system can do it.
            os.link(draft, file)
            return True
        if file.exists():
            return False
        draft.rename(file)
        return True
    finally:
        _detach(connection)
        for leftover in (draft, draft.with_suffix(".new.wal")):
            with suppress(OSError):
                leftover.unlink()


def _describe(process: str) -> str:
    try:
        words = Path("/proc", process, "cmdline").read_text(errors="replace").split("\0")
    except OSError:
        return f"process {process}"
    return f"process {process} ({' '.join(Path(word).name for word in words[:4]).strip()[:80]})"


def _in_use(path: Path, holder: str, wait: float) -> InUseError:
    return InUseError(
        f"{path} is in use: {holder} holds its lock, and did not let go within {wait:g} s. "
        "To wait longer, set NMSQL_WAIT to a number of seconds."
    )
