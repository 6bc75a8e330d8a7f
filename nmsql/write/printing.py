"""Printing a table to standard output."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, count
from typing import BinaryIO

from nmsql.errors import NmsqlError
from nmsql.table import Table
from nmsql.write.cells import as_json, in_blocks, json_column
from nmsql.write.spreadsheet import csv_bytes

# JSON allows these unescaped, but terminals obey some and line splitters break at others.
_RAW = re.compile(r"[\x7f-\x9f\u2028\u2029]")


def print_table(table: Table, output: str = "table") -> None:
    """Print as "table", "csv" or "jsonl". The last two are UTF-8 whatever the locale."""
    if not table.columns:
        return
    is_terminal = sys.stdout.isatty()
    if output == "table":
        from nmsql.write.layout import table_lines

        room = shutil.get_terminal_size().columns if is_terminal or "COLUMNS" in os.environ else None
        print_text("".join(f"{line}\n" for line in table_lines(table, room)))
    elif output == "csv":
        data = csv_bytes([table.columns, *table.rows], mark=not is_terminal)
        if is_terminal:
            from nmsql.write.layout import printable

            data = printable(data.decode()).encode()
        _print([data])
    elif output == "jsonl":
        _print(json_lines(table))
    else:
        raise NmsqlError(f"--format is table, csv or jsonl, not {output!r}.")


def print_text(text: str) -> None:
    """A terminal gets its own encoding, and a pipe UTF-8."""
    _print([text.encode(sys.stdout.encoding if sys.stdout.isatty() else "utf-8", errors="replace")])


def _print(blocks: Iterable[bytes]) -> None:
    with writing():
        sys.stdout.flush()
        for block in blocks:
            write_bytes(sys.stdout.buffer, block)


def write_bytes(stream: BinaryIO, data: bytes) -> None:
    # A write that is cut short by a closed pipe or a full disk reports its count; only the next one raises.
    rest = memoryview(data)
    while rest:
        rest = rest[stream.write(rest) :]
    stream.flush()


@contextmanager
def writing() -> Iterator[None]:
    """A reader that has seen enough, such as `head`, is no error. A full disk is."""
    try:
        yield
    except BrokenPipeError:
        # Python flushes standard output once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        raise NmsqlError(f"The output could not be written: {error.strerror}.") from None


def json_lines(table: Table) -> Iterator[bytes]:
    """The rows as JSON Lines, some at a time."""
    names: list[str] = []
    for column in table.columns:
        # A join can give two columns one name, and an object would keep only the last.
        spellings = chain([column], (f"{column}_{number}" for number in count(1)))
        names.append(
            next(name for name in spellings if name not in names and (name == column or name not in table.columns))
        )
    line = "{" + ", ".join(as_json(name).replace("%", "%%") + ": %s" for name in names) + "}\n"
    for columns in in_blocks(table.rows):
        text = "".join(map(line.__mod__, zip(*map(json_column, columns), strict=True)))
        yield _RAW.sub(lambda match: f"\\u{ord(match[0]):04x}", text).encode(errors="replace")
