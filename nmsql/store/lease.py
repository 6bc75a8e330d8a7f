"""Holding a file for a stream of small writes, without keeping others from it."""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from nmsql.store import files
from nmsql.store.connection import Connection, explained, for_small_queries, transaction

# An open file answers sooner than one that must be opened, so it is kept this long after its last use.
IDLE_SECONDS = 0.5
# However busy, it is let go this often, for long enough that whoever is polling for it gets in.
TURN_SECONDS = 1.0
PAUSE_SECONDS = 4 * files.POLL_SECONDS


class Lease:
    def __init__(self, path: Path, wait: float) -> None:
        self._path, self._wait = path, wait
        self._connection = for_small_queries()
        self._attachment = ExitStack()
        self._held_since: float | None = None
        self._timer: threading.Timer | None = None

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """As `nmsql.store.connection.writing`, creating the file if need be."""
        self._stop_timer()
        if self._held_since is not None and time.monotonic() - self._held_since > TURN_SECONDS:
            self._let_go()
            time.sleep(PAUSE_SECONDS)
        # A failure unwinds the attachment with it, which removes a file that was made for nothing.
        with explained(self._path), self._attachment:
            held_since, self._held_since = self._held_since, None
            if held_since is None:
                attached = files.attached(self._connection, self._path, self._wait, write=True, create=True)
                self._attachment.enter_context(attached)
                held_since = time.monotonic()
            with transaction(self._connection):
                yield self._connection
            self._attachment, self._held_since = self._attachment.pop_all(), held_since
        # A timer, since the caller may be anywhere by then: waiting for input, or for a slow reader of its output.
        self._timer = threading.Timer(IDLE_SECONDS, self._let_go)
        self._timer.start()

    def close(self) -> None:
        self._stop_timer()
        self._let_go()
        self._connection.close()

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer.join()

    def _let_go(self) -> None:
        self._attachment.close()
        self._held_since = None
