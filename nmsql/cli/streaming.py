"""Verdicts as rows arrive."""

import io
import sys
from contextlib import closing, nullcontext
from pathlib import Path
from typing import Any, BinaryIO

import click

from nmsql.cli.input_options import input_options
from nmsql.cli.options import database_argument
from nmsql.cli.score_options import score_options
from nmsql.cli.terminal import note, progress_bars
from nmsql.progress import silent


@click.command("filter")
@click.argument("files", metavar="[FILE...]", nargs=-1)
@score_options
@input_options
def filter_rows(files: tuple[str, ...], **options: Any) -> None:
    """Print only the novel rows of files or standard input.

    They come out in the same format and order, with all their columns. No database is kept.

    \b
    Example:
      nmsql filter news.csv > novel.csv
      cat headlines.txt | nmsql filter --window all
    """
    from nmsql import Database

    if not files and sys.stdin.isatty():
        raise click.UsageError("Name a file, or pipe rows in.")
    # Where the rows go to the terminal too, a bar would be drawn over them.
    with nullcontext(silent) if sys.stdout.isatty() else progress_bars() as progress:
        Database.filter(*files or ["-"], into=sys.stdout.buffer, on_note=note, progress=progress, **options)


@click.command()
@database_argument
@click.option("--run", help="The run to score.  [default: default]")
@score_options
@input_options
def follow(path: Path, run: str | None, **options: Any) -> None:
    """Store and judge lines as they arrive on standard input.

    A line is a JSON object or plain text. Each verdict is printed, as a line of JSON, as soon as it is stored.
    A bad line is reported and passed over, and makes the exit status 1 at the end.

    \b
    Example:
      tail -f feed.jsonl | nmsql follow news.duckdb --within 24h
    """
    from nmsql import Database, NmsqlError
    from nmsql.read.arriving import lines_of
    from nmsql.table import Table
    from nmsql.write.printing import json_lines, write_bytes, writing

    status = 0

    def complain(error: NmsqlError) -> None:
        nonlocal status
        status = 1
        note(f"Passed over: {error}")

    verdicts = Database(path).follow(lines_of(_standard_input()), run, on_error=complain, **options)
    with closing(verdicts), writing():
        for verdict in verdicts:
            [line] = json_lines(Table(tuple(verdict), [tuple(verdict.values())]))
            write_bytes(sys.stdout.buffer, line)
    sys.exit(status)


def _standard_input() -> BinaryIO:
    """Opened afresh, because Python aborts if it exits while a thread is waiting on `sys.stdin` itself."""
    try:
        return open(sys.stdin.fileno(), "rb", closefd=False)
    except io.UnsupportedOperation:
        return sys.stdin.buffer


COMMANDS: list[click.Command] = [filter_rows, follow]
