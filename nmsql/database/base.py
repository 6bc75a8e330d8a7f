"""What every group of `Database` methods shares: the file, and how it is opened."""

import copy
import os
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Self

from nmsql.errors import NmsqlError
from nmsql.progress import Progress, silent
from nmsql.store.connection import Connection, reading, writing
from nmsql.store.files import default_wait


class Base:
    def __init__(self, path: str | os.PathLike[str], *, wait: float | None = None, progress: Progress = silent) -> None:
        """Name a database file. Each method opens it and lets it go.

        A method waits up to `wait` seconds for its turn: by default `NMSQL_WAIT`, or else 60.
        """
        self.path = Path(path).expanduser()
        self.wait = default_wait() if wait is None else wait
        self.progress = progress
        self._connection: Connection | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Nothing stays open between calls, so there is nothing to close."""

    def _reading(self) -> AbstractContextManager[Connection]:
        return nullcontext(self._connection) if self._connection else reading(self.path, self.wait)

    def _writing(self, create: bool = False) -> AbstractContextManager[Connection]:
        return nullcontext(self._connection) if self._connection else writing(self.path, self.wait, create)

    def _check_topic(self, connection: Connection, topic: str | None) -> None:
        if topic is not None and not connection.execute("from store.topics where topic = ?", [topic]).fetchall():
            raise NmsqlError(f"There is no topic {topic!r}. `nmsql topics {self.path}` lists them.")

    def _on(self, connection: Connection) -> Self:
        """This database, with its methods working inside a transaction that the caller already has open."""
        bound = copy.copy(self)
        bound._connection = connection
        return bound
