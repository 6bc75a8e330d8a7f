"""What every group of `Database` methods shares: the file, and how it is opened."""

import os
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Self

from nmsql.progress import Progress, silent
from nmsql.store.connection import Connection, reading, writing


class Base:
    def __init__(self, path: str | os.PathLike[str], *, wait: float = 60, progress: Progress = silent) -> None:
        """Name a database file. Each method opens it and lets it go, waiting up to `wait` seconds for its turn."""
        self.path = Path(path)
        self.wait = wait
        self.progress = progress

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Nothing stays open between calls, so there is nothing to close."""

    def _reading(self) -> AbstractContextManager[Connection]:
        return reading(self.path, self.wait)

    def _writing(self, create: bool = False) -> AbstractContextManager[Connection]:
        return writing(self.path, self.wait, create)
