"""Verdicts on a run's labelled items at thresholds other than its own."""

from collections.abc import Iterable

import pyarrow as pa

from nmsql.errors import NmsqlError
from nmsql.score import replay
from nmsql.score.runs import Run
from nmsql.settings import checked_threshold
from nmsql.store import tables
from nmsql.store.connection import Connection

MOST_THRESHOLDS = 201
NOTHING_REPLAYED = pa.schema(
    {"threshold": pa.float64(), "document": pa.int64(), "sentence": pa.int32(), "is_novel": pa.bool_()}
)


def checked(thresholds: Iterable[float]) -> list[float]:
    distinct = sorted(set(map(checked_threshold, thresholds)))
    if not 1 <= len(distinct) <= MOST_THRESHOLDS:
        raise NmsqlError(f"--thresholds takes from 1 to {MOST_THRESHOLDS} numbers, not {len(distinct):,}.")
    return distinct


def grid(connection: Connection, level: str) -> list[float]:
    """The paper's thresholds."""
    rows = connection.execute("select threshold from store.grids where level = ? order by 1", [level]).fetchall()
    return [threshold for (threshold,) in rows]


def missing(connection: Connection, run: Run, thresholds: list[float]) -> list[float]:
    """Those of the thresholds that the `evaluation` view lacks."""
    shown = connection.execute("select threshold from evaluation where run = ?", [run.name]).fetchall()
    return [threshold for threshold in thresholds if (threshold,) not in shown]


def judge(connection: Connection, run: Run, thresholds: list[float]) -> None:
    """Fill the temporary table `verdicts`, scoring again only where the stored scores do not hold."""
    held = [threshold for threshold in thresholds if run.holds_at(threshold)]
    others = [threshold for threshold in thresholds if not run.holds_at(threshold)]
    replayed = replay.verdicts(connection, run, others) if others else None
    rows = replayed or NOTHING_REPLAYED.empty_table()
    tables.run(connection, "evaluate/verdicts", {"run": run.name, "held": held}, replayed=rows)


def store(connection: Connection, run: Run, thresholds: list[float]) -> None:
    """Make the `evaluation` view show these thresholds."""
    if wanted := missing(connection, run, thresholds):
        judge(connection, run, wanted)
        tables.run(connection, "evaluate/keep_sweeps")
