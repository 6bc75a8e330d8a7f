"""Keeping scores true when the past of a topic changes."""

from collections.abc import Iterator
from contextlib import contextmanager

import pyarrow as pa

from nmsql.store.connection import Connection
from nmsql.store.tables import run


@contextmanager
def rewound(connection: Connection, disturbed: pa.Table | None) -> Iterator[None]:
    """Let the block change documents from each `position` of each `topic` in `disturbed` on.

    Their scores are forgotten first, so that `score` takes up from there, and their order is restored afterwards.
    """
    if disturbed:
        run(connection, "store/rewind", disturbed=disturbed)
    yield
    if disturbed:
        run(connection, "store/renumber", disturbed=disturbed)
