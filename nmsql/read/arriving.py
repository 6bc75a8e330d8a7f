"""Lines that arrive over time, taken in batches of whatever has come so far."""

import queue
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, BinaryIO

from nmsql.errors import NmsqlError
from nmsql.read.incoming import Incoming
from nmsql.read.limits import MAX_CELL_CHARACTERS
from nmsql.read.options import Options
from nmsql.read.sources import read_lines

# A batch is one transaction, and this keeps it short enough for others to have their turn.
MOST_LINES = 1000
# Room for the longest text that is accepted, with every character escaped.
LONGEST_LINE = 8 * MAX_CELL_CHARACTERS

OnError = Callable[[NmsqlError], object]


def lines_of(stream: BinaryIO) -> Iterator[bytes | NmsqlError]:
    """The lines of a stream. One that is too long to hold is passed over, and a complaint takes its place."""
    number = 0
    while line := stream.readline(LONGEST_LINE):
        number += 1
        if len(line) < LONGEST_LINE:
            yield line
            continue
        while line and not line.endswith(b"\n"):
            line = stream.readline(LONGEST_LINE)
        yield NmsqlError(f"the input, line {number}: it is longer than the limit of {LONGEST_LINE:,} bytes.")


def batches(lines: Iterable[Any], options: Options, on_error: OnError) -> Iterator[Incoming]:
    """The good lines as rows. Each bad one goes to `on_error`."""
    number = 1
    for arrived in _arrivals(lines):
        yield from _read(arrived, number, options, on_error)
        number += len(arrived)


def _read(lines: list[Any], first: int, options: Options, on_error: OnError) -> Iterator[Incoming]:
    try:
        for line in lines:
            if isinstance(line, NmsqlError):
                raise line
        incoming = read_lines(lines, options, first)
        if incoming.skipped:
            raise NmsqlError(f"the input, line {first}: it has no text.")
    except NmsqlError as error:
        if len(lines) == 1:
            on_error(error)
            return
    else:
        if incoming.rows:
            yield incoming
        return
    # Halving finds the bad lines, and leaves the good ones in large batches.
    half = len(lines) // 2
    yield from _read(lines[:half], first, options, on_error)
    yield from _read(lines[half:], first + half, options, on_error)


def _arrivals(lines: Iterable[Any]) -> Iterator[list[Any]]:
    """Waits for a line, and gives it with all that are already behind it. Only a thread can tell which those are."""
    waiting: queue.Queue[Any] = queue.Queue(MOST_LINES)
    end, is_abandoned, failures = object(), threading.Event(), []

    def receive() -> None:
        try:
            for line in lines:
                waiting.put(line)
                if is_abandoned.is_set():
                    return
        except BaseException as error:
            failures.append(error)
        waiting.put(end)

    threading.Thread(target=receive, daemon=True).start()
    try:
        while True:
            batch = [waiting.get()]
            batch += [waiting.get() for _ in range(min(waiting.qsize(), MOST_LINES - 1))]
            if batch[-1] is end:
                break
            yield batch
    finally:
        is_abandoned.set()
        with suppress(queue.Empty):
            waiting.get_nowait()  # Frees a thread that is waiting for room.
    yield batch[:-1]
    if failures:
        raise failures[0]
