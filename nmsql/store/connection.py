"""Connections to a database: their settings, one transaction to a command, and DuckDB's failures in plain words."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from nmsql.errors import NmsqlError
from nmsql.store import files, schema

Connection = duckdb.DuckDBPyConnection

CONFIG: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    # Past this size a commit goes straight to the file, and is not written to the log first.
    "wal_autocheckpoint": "2MB",
    "write_buffer_row_group_count": 1,
}
# The others find nothing to improve in scoring's queries, and looking takes a good part of a small query's time.
OPTIMIZERS = """
    build_side_probe_side column_lifetime common_aggregate common_subexpressions cte_inlining empty_result_pullup
    expression_rewriter filter_pushdown in_clause join_filter_pushdown join_order materialized_cte reorder_filter
    statistics_propagation unused_columns
"""
# Past this much memory DuckDB spills to disk. Each thread needs room for buffers of its own.
MEGABYTES = max(1000, 250 * (os.cpu_count() or 1))


def scratch(threads: int | None = None) -> Connection:
    """A database in memory, for work that needs no file."""
    config = CONFIG | {
        "memory_limit": os.environ.get("NMSQL_MEMORY") or f"{MEGABYTES}MB",
        # DuckDB makes this folder only if it spills, and removes it again.
        "temp_directory": str(Path(tempfile.gettempdir(), f"nmsql-{os.urandom(8).hex()}")),
    }
    try:
        connection = duckdb.connect(config=config | ({"threads": threads} if threads else {}))
    except (duckdb.ParserException, duckdb.InvalidInputException):
        raise NmsqlError(f"NMSQL_MEMORY is {config['memory_limit']!r}, which is not a size such as 4GB.") from None
    connection.execute("set global timezone = 'UTC'; set enable_progress_bar = false")
    return connection


def for_small_queries(*disabled: str) -> Connection:
    """A database in memory that spends little on planning, and wakes no other thread."""
    connection = scratch(threads=1)
    known = {name for (name,) in connection.execute("from duckdb_optimizers()").fetchall()}
    names = known - set(OPTIMIZERS.split()).difference(disabled)
    return connection.execute("set disabled_optimizers = ?", [",".join(names)])


@contextmanager
def in_memory() -> Iterator[Connection]:
    """An empty nmsql database that lasts as long as the block."""
    with scratch() as connection:
        schema.create(connection)
        yield connection


@contextmanager
def reading(path: Path, wait: float) -> Iterator[Connection]:
    """A connection that can change nothing, and can reach no other file."""
    with explained(path), scratch() as connection, files.attached(connection, path, wait, write=False):
        connection.execute("set enable_external_access = false; set lock_configuration = true")
        yield connection


@contextmanager
def writing(path: Path, wait: float, create: bool = False) -> Iterator[Connection]:
    """A connection inside a transaction, which is committed only if the block ends well."""
    with (
        explained(path),
        scratch() as connection,
        files.attached(connection, path, wait, write=True, create=create),
        transaction(connection),
    ):
        yield connection


@contextmanager
def transaction(connection: Connection) -> Iterator[None]:
    connection.begin()
    try:
        yield
        connection.commit()
    except BaseException:
        with suppress(duckdb.Error):  # A commit that failed has rolled back already.
            connection.rollback()
        raise


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Report what is wrong with the machine or the file as such. Any other error from DuckDB is left as it is."""
    try:
        yield
    except duckdb.InterruptException:
        raise KeyboardInterrupt from None
    except RuntimeError as error:
        if str(error) == "Query interrupted":  # DuckDB's stand-in for Ctrl-C
            raise KeyboardInterrupt from None
        raise
    except (duckdb.OutOfMemoryException, MemoryError):
        raise NmsqlError(
            f"Out of memory while working on {path}. To allow more, set NMSQL_MEMORY to a size such as 8GB."
        ) from None
    except duckdb.Error as error:
        if any(cause in str(error) for cause in ("No space left", "File too large", "quota exceeded")):
            raise NmsqlError(
                f"The disk is full, so {path} could not be written. What it held is safe: "
                "make room and run the command again."
            ) from None
        if isinstance(error, duckdb.IOException | duckdb.SerializationException) or "Cannot open file" in str(error):
            raise NmsqlError(f"Cannot use {path}: {str(error).splitlines()[0]}") from None
        raise
