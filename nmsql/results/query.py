"""Running the user's own SQL."""

from collections.abc import Mapping, Sequence
from typing import Any

import duckdb

from nmsql.errors import NmsqlError
from nmsql.store.connection import Connection
from nmsql.table import Table

Parameters = Sequence[Any] | Mapping[str, Any]

# MULTI is how DuckDB parses a PIVOT.
READING = ("SELECT", "EXPLAIN", "PRAGMA", "MULTI")


def query(connection: Connection, text: str, parameters: Parameters | None) -> Table:
    try:
        # The connection is read-only, but another kind of statement could attach the file again for writing.
        kinds = [statement.type.name for statement in connection.extract_statements(text)]
        if len(kinds) != 1 or kinds[0] not in READING:
            raise NmsqlError("`query` is read-only, and takes one SELECT. `ingest`, `score` and `remove` make changes.")
        return Table.fetch(connection.execute(text, parameters))
    except (duckdb.InterruptException, duckdb.OutOfMemoryException):
        raise
    except duckdb.Error as error:
        raise NmsqlError(str(error)) from None
