"""Rows in a database that lasts only as long as it takes to judge them."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from nmsql.ingest import identity
from nmsql.ingest.merge import merge
from nmsql.read.incoming import Incoming
from nmsql.store.connection import Connection
from nmsql.store.tables import run


def load_each_row(connection: Connection, inputs: Sequence[Incoming]) -> None:
    rows = identity.in_default_topic(identity.stack(connection, inputs))
    if identity.may_repeat_ids(connection, rows.filter(rows["id"].is_valid())):
        rows = rows.take(run(connection, "ingest/first_sightings", incoming=rows)["arrival"])
    merge(connection, identity.replaced(rows, "id", rows["arrival"].cast(pa.string())))


def novel_rows(connection: Connection, inputs: Sequence[Incoming]) -> list[np.ndarray]:
    """For each input, which of its rows are novel."""
    ends = np.cumsum([len(each.rows) for each in inputs])
    is_novel = np.zeros(ends[-1], dtype=bool)
    is_novel[run(connection, "ingest/novel_arrivals")["arrival"].to_numpy()] = True
    return np.split(is_novel, ends[:-1])
