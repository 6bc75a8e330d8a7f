"""A private copy of a database, taken without keeping writers waiting, and the stamp that says when it is stale."""

import shutil
import time
import zlib
from contextlib import ExitStack
from functools import cache
from importlib.metadata import version
from pathlib import Path

from nmsql.resources import sql_path

# A reader locks writers out, so a large file is copied in turns of this long.
TURN_SECONDS = 1.0
BLOCK_BYTES = 16 << 20


def stamp(database: Path) -> str:
    """Changes whenever a snapshot of the database might. It reads no file, since closing one would drop its lock."""
    facts = [_release()]
    for file in _files(database):
        try:
            status = file.stat()
        except OSError:
            continue
        facts.append(f"{status.st_ino}:{status.st_size}:{status.st_mtime_ns}")
    return " ".join(facts)


def copy(database: Path, target: Path, wait: float) -> str:
    """Copy the file and its write-ahead log as they stood at one moment, and return that moment's stamp."""
    from nmsql.store import files
    from nmsql.store.connection import explained, scratch

    turn, copied = TURN_SECONDS, None
    with explained(database), scratch(threads=1) as connection:
        while True:
            # The files are closed last, and together: closing one gives up the lock.
            with files.attached(connection, database, wait, write=False), ExitStack() as opened:
                if (current := stamp(database)) != copied:
                    # Longer turns each time, or a busy writer would never let a large copy finish.
                    turn, copied = turn * 2 if copied else turn, current
                    for file in _files(target):
                        file.unlink(missing_ok=True)
                deadline = time.monotonic() + turn
                (main, log), (main_copy, log_copy) = _files(database), _files(target)
                with main_copy.open("ab") as written:
                    source = opened.enter_context(main.open("rb"))
                    source.seek(written.tell())
                    while (block := source.read(BLOCK_BYTES)) and written.write(block):
                        if time.monotonic() > deadline:
                            break
                if not block:
                    if log.exists():
                        shutil.copyfile(log, log_copy)
                    return current
            time.sleep(4 * files.POLL_SECONDS)


def _files(database: Path) -> tuple[Path, Path]:
    file = database.resolve()
    return file, file.with_name(f"{file.name}.wal")


@cache
def _release() -> str:
    queries = [file for folder in ("views", "site") for file in sorted(sql_path(folder).rglob("*.sql"))]
    return f"{version('nmsql')}:{zlib.crc32(b''.join(file.read_bytes() for file in queries))}"
