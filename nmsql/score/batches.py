"""The work that a run has left, in batches small enough to hold in memory."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from nmsql.score.runs import Run
from nmsql.store import tables
from nmsql.store.connection import Connection

BATCH_BYTES = 6_000_000
# Each batch reads its whole history again, so a long history calls for long batches.
LONG_HISTORY_FACTOR = 100


@dataclass(frozen=True)
class Batch:
    """Ranges of documents, at most one to a topic: `number`, `topic`, `start`, `stop`, and bounds on their keys."""

    ranges: pa.Table

    @classmethod
    def of(cls, ranges: pa.Table) -> "Batch":
        return cls(ranges.append_column("number", pa.array(np.arange(len(ranges), dtype=np.int32))))

    def __getitem__(self, column: str) -> np.ndarray:
        return self.ranges[column].to_numpy()

    @property
    def documents(self) -> int:
        return int((self["stop"] - self["start"]).sum())


def pending(connection: Connection, run: Run) -> list[Batch]:
    [(lowest,)] = connection.execute("select min(scored) from store.backlog where run = ?", [run.name]).fetchall()
    if lowest is None:
        return []
    window = run.settings.window or (np.inf if run.settings.is_unlimited else 20_000)
    batch_bytes = int(BATCH_BYTES * np.clip(window / 2500, 1, LONG_HISTORY_FACTOR))
    values = {"run": run.name, "lowest_position": lowest, "batch_bytes": batch_bytes}
    ranges = tables.run(connection, "score/batches", values)
    _, starts, counts = np.unique(ranges["batch"].to_numpy(), return_index=True, return_counts=True)
    return [Batch.of(ranges.slice(start, count)) for start, count in zip(starts, counts, strict=True)]
