"""In-memory databases for the scorers' queries, kept open because opening one takes longer than a small query."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

import pyarrow as pa

from nmsql.resources import sql
from nmsql.score.workers import cores
from nmsql.store.connection import Connection, scratch
from nmsql.store.tables import Rows, parsed

ARRAY_BITS = 17

Job = TypeVar("Job")
Result = TypeVar("Result")


class Lane:
    """One single-threaded database. A small query on each core beats one large query on all: it stays in cache."""

    def __init__(self) -> None:
        self.connection: Connection = scratch(threads=1)
        # These queries are written with the smaller side of each join on the right, which DuckDB then hashes.
        # Left to choose, it would choose blind, as Arrow tables come without statistics.
        self.connection.execute("set disabled_optimizers = 'join_order,build_side_probe_side'")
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
        return self.connection.sql(parsed(self.connection, sql(query)), params=values or None).to_arrow_table()

    def numbers(self, query: str, **values: Any) -> pa.Table:
        """As `fetch`, with half the fixed cost, for a result of numbers without nulls."""
        return pa.table(self.connection.execute(parsed(self.connection, sql(query)), values or None).fetchnumpy())

    @contextmanager
    def grouping_in_arrays(self) -> Iterator[None]:
        """Group without hashing by numbers known to fit in ARRAY_BITS. That pays only where most of them occur."""
        self.connection.execute(parsed(self.connection, f"set perfect_ht_threshold = {ARRAY_BITS}"))
        yield
        self.connection.execute(parsed(self.connection, "reset perfect_ht_threshold"))

    def table(self, name: str) -> pa.Table:
        return self.connection.table(name).to_arrow_table()

    def keep(self, name: str, query: str, source: str | None = None, **values: Any) -> None:
        """Hold a query's result as a table, for the queries that follow.

        Its rows all come from the kept table `source`, if that is named, so it is not run on an empty one.
        """
        if source and not self._sizes[source] and name in self._sizes:
            if self._sizes[name]:
                self.connection.execute(f"truncate {name}")
            self._sizes[name] = 0
            return
        statement = parsed(self.connection, f"create or replace temporary table {name} as {sql(query)}")
        [(self._sizes[name],)] = self.connection.execute(statement, values or None).fetchall()


_own = threading.local()


def across(work: Callable[[Lane, Job], Result], jobs: Sequence[Job]) -> list[Result]:
    """Do the jobs side by side. Job `i` always gets lane `i % cores()`, and so finds what was kept there."""
    width = min(cores(), len(jobs))
    lanes = _own.__dict__.setdefault("lanes", [])
    lanes += [Lane() for _ in range(len(lanes), width)]
    if width <= 1:
        return [work(lanes[0], job) for job in jobs]
    with ThreadPoolExecutor(width) as threads:
        shares = list(threads.map(lambda at: [work(lanes[at], job) for job in jobs[at::width]], range(width)))
    return [shares[index % width][index // width] for index in range(len(jobs))]
