"""In-memory databases for the scorers' queries, kept open because opening one takes longer than a small query."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa

from nmsql.resources import sql
from nmsql.score.workers import cores
from nmsql.store.connection import Connection, for_small_queries
from nmsql.store.tables import Rows, parsed, run

Job = TypeVar("Job")
Result = TypeVar("Result")


class Lane:
    """One single-threaded database. A small query on each core beats one large query on all: it stays in cache."""

    def __init__(self) -> None:
        # These queries are written with the smaller side of each join on the right, which DuckDB then hashes.
        # Left to choose, it would choose blind, as Arrow tables come without statistics.
        self.connection: Connection = for_small_queries("join_order", "build_side_probe_side")
        self._given: dict[str, Rows] = {}
        self._sizes: dict[str, int] = {}

    def give(self, **tables: pa.Table) -> None:
        for name, table in tables.items():
            # Registering takes as long as a small query, so rows of the same shape take the place of the last.
            if name in self._given and self._given[name].table.schema == table.schema:
                self._given[name].table = table
            else:
                self._given[name] = Rows(table)
                self.connection.register(name, self._given[name])

    def fetch(self, query: str, **values: Any) -> pa.Table:
        return run(self.connection, query, values or None)

    def numbers(self, query: str, **values: Any) -> pa.Table:
        """As `fetch`, with less fixed cost, for a result of numbers without nulls."""
        return pa.table(self.connection.execute(parsed(self.connection, sql(query)), values or None).fetchnumpy())

    def table(self, name: str) -> pa.Table:
        return self.connection.table(name).to_arrow_table()

    def keep(self, name: str, query: str, source: str | None = None) -> None:
        """Hold a query's result as a table, for the queries that follow.

        Its rows all come from the kept table `source`, if that is named, so it is not run on an empty one.
        """
        if source and not self._sizes[source] and name in self._sizes:
            if self._sizes[name]:
                self.connection.execute(f"truncate {name}")
            self._sizes[name] = 0
            return
        statement = parsed(self.connection, f"create or replace temporary table {name} as {sql(query)}")
        [(self._sizes[name],)] = self.connection.execute(statement).fetchall()


def across(work: Callable[[Lane, Job], Result], jobs: Sequence[Job]) -> list[Result]:
    """Do the jobs side by side, each in a lane that is idle."""
    threads, idle = _pool(os.getpid())

    def do(job: Job) -> Result:
        try:
            lane = idle.pop()
        except IndexError:
            lane = Lane()
        result = work(lane, job)
        idle.append(lane)
        return result

    return list(map(do, jobs) if min(cores(), len(jobs)) <= 1 else threads.map(do, jobs))


def even_cuts(work: np.ndarray, most: int, taken_cores: int = 0) -> np.ndarray:
    """Where to cut items, given the work that comes before each, so that every free core gets the same."""
    free = max(cores() - taken_cores, 1)
    count = 1 if work[-1] < most / 8 else -(-work[-1] // (most * free)) * free
    return np.unique([0, *np.searchsorted(work, np.arange(1, count) * work[-1] / count), len(work) - 1])


@cache
def _pool(process: int) -> tuple[ThreadPoolExecutor, list[Lane]]:
    """Threads last, and keep the memory that they have touched. A forked process must not use or close its parent's."""
    return ThreadPoolExecutor(cores()), []
