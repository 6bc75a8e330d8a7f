"""A snapshot as a Datasette database that moves on when its file is replaced. A request keeps the one it had."""

import asyncio
import queue
import sqlite3
import weakref
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from datasette.database import Database

from nmsql.site import recognising

if TYPE_CHECKING:
    from datasette.app import Datasette

    from nmsql.results.marks import Marker

T = TypeVar("T")


class Edition:
    """One snapshot, held open. Its connections are all made at once, since its name may soon be another's."""

    def __init__(self, file: Path, readers: int, prepare: Callable[[sqlite3.Connection], None]) -> None:
        self.identity, self.size = _identity(file), file.stat().st_size
        self.idle: queue.LifoQueue[sqlite3.Connection] = queue.LifoQueue()
        self._markers: dict[str, Marker] = {}
        connections: list[sqlite3.Connection] = []
        opened = ExitStack()
        # The file is let go when the last request that has it ends.
        weakref.finalize(self, opened.close)
        for _ in range(readers):
            connections.append(opened.enter_context(closing(recognising.connect(file))))
            prepare(connections[-1])
            self.idle.put(connections[-1])
        self.facts = recognising.facts(connections[0])
        self.is_readable = connections[0].execute("pragma user_version").fetchone()[0] == recognising.FORMAT
        if _identity(file) != self.identity:
            raise OSError("The snapshot was replaced while it was being opened.")

    def marker(self, connection: sqlite3.Connection, run: str) -> "Marker":
        from nmsql.results.marks import Marker

        if run not in self._markers:
            [stored] = connection.execute("select marker from site_markers where run = ?", [run]).fetchone()
            self._markers[run] = Marker.from_json(stored)
        return self._markers[run]


class Published(Database):
    def __init__(self, datasette: "Datasette", name: str, path: str) -> None:
        super().__init__(datasette, path, is_mutable=False)
        self.name = name
        # Why the snapshot is behind its database, while `serve` cannot publish a new one.
        self.is_failing = False
        self._pinned: ContextVar[Edition] = ContextVar("edition")
        self._latest = self._open()

    def pin(self) -> Callable[[], None]:
        """Give the current request the latest snapshot, for all its queries. Returns what lets it go."""
        with suppress(OSError, sqlite3.Error):
            if _identity(Path(self.path)) != self._latest.identity:
                self._latest = self._open()
        token = self._pinned.set(self._latest)
        return lambda: self._pinned.reset(token)

    @property
    def edition(self) -> Edition:
        return self._pinned.get(self._latest)

    async def execute_fn(self, fn: Callable[[sqlite3.Connection], T]) -> T:
        edition = self.edition

        def borrowing() -> T:
            connection = edition.idle.get()
            try:
                return fn(connection)
            finally:
                edition.idle.put(connection)

        return await asyncio.get_running_loop().run_in_executor(self.ds.executor, borrowing)

    async def table_counts(self, limit: int = 10) -> dict[str, int | None]:
        return {name: self.edition.facts["counts"].get(name) for name in await self.table_names()}

    async def attached_databases(self) -> list[Any]:
        return []

    @property
    def size(self) -> int:
        return self.edition.size

    @property
    def hash(self) -> None:
        """Datasette would read the whole file for it."""

    def _open(self) -> Edition:
        edition = Edition(Path(self.path), max(self.ds.setting("num_sql_threads"), 1), self._prepare)
        counts = {name: {"count": count} for name, count in edition.facts["counts"].items()}
        self.ds.inspect_data = (self.ds.inspect_data or {}) | {self.name: {"tables": counts}}
        return edition

    def _prepare(self, connection: sqlite3.Connection) -> None:
        from nmsql.site import guards, search

        self.ds._prepare_connection(connection, self.name)
        connection.create_function("escape_fts", 1, search.expression, deterministic=True)
        # Mapped, the file's pages are shared by all the connections.
        connection.execute(f"pragma mmap_size = {2**31}")
        guards.confine(connection)


def _identity(file: Path) -> tuple[Path, int, int]:
    status = file.stat()
    return file, status.st_ino, status.st_mtime_ns
