"""Where `serve` keeps a database's snapshot between starts: one each, private to the user."""

import hashlib
import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from nmsql.site import recognising

UNUSED_SECONDS = 30 * 24 * 3600
# Another server on the same database may be filling a folder that is younger than this.
DRAFT_SECONDS = 3600


class Cache:
    """A folder for each publication, so that a new snapshot never has to replace a file that is open."""

    def __init__(self, folder: Path, name: str) -> None:
        self._folder, self._file_name = folder, f"{name}.db"

    def latest(self) -> tuple[Path, str] | None:
        """The newest snapshot that this release can read, and its stamp."""
        for folder in self._publications():
            file = folder / self._file_name
            with suppress(sqlite3.Error, KeyError), closing(recognising.connect(file)) as connection:
                if connection.execute("pragma user_version").fetchone() == (recognising.FORMAT,):
                    return file, recognising.facts(connection)["stamp"]
        return None

    def new_folder(self) -> Path:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return self._folder / f"{time.time_ns():020}"

    def keep_only(self, file: Path) -> None:
        for folder in self._publications():
            with suppress(OSError):
                is_finished = (folder / self._file_name).exists() and folder.name < file.parent.name
                if is_finished or (folder != file.parent and _age(folder) > DRAFT_SECONDS):
                    shutil.rmtree(folder)

    def _publications(self) -> list[Path]:
        return sorted(self._folder.glob("[0-9]*"), reverse=True)


@contextmanager
def cache_of(database: Path) -> Iterator[Cache]:
    """Where the user has no cache that can be written, a temporary one."""
    name, source = recognising.site_name(database), os.fsencode(database.resolve())
    try:
        root = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "nmsql", "sites")
        root.mkdir(mode=0o700, parents=True, exist_ok=True)
        root.chmod(0o700)
        _prune(root)
        folder = root / hashlib.sha256(source + b"\0" + name.encode()).hexdigest()[:24]
        folder.mkdir(mode=0o700, exist_ok=True)
        (folder / "source").write_bytes(source)
    except (OSError, RuntimeError):
        pass
    else:
        yield Cache(folder, name)
        return
    with tempfile.TemporaryDirectory(prefix="nmsql-site-", ignore_cleanup_errors=True) as temporary:
        yield Cache(Path(temporary), name)


def _prune(root: Path) -> None:
    """Remove the snapshots of databases that are gone, or that have not been served for a month."""
    for source in root.glob("*/source"):
        with suppress(OSError):
            is_gone = not Path(os.fsdecode(source.read_bytes())).exists()
            if is_gone or min(_age(source), _age(source.parent)) > UNUSED_SECONDS:
                shutil.rmtree(source.parent)


def _age(file: Path) -> float:
    return time.time() - file.stat().st_mtime
