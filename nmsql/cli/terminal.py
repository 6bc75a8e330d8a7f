"""What the commands put on the terminal: progress bars, rows, reports and notes."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from nmsql.progress import Progress, silent

if TYPE_CHECKING:
    from nmsql import Database
    from nmsql.table import Block, Table


@contextmanager
def opened(path: Path) -> Iterator["Database"]:
    """The database, with progress bars while the block runs. Print after the block, when they are gone."""
    from nmsql import Database

    with progress_bars() as progress:
        yield Database(path, progress=progress)


@contextmanager
def progress_bars() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield silent
        return
    import rich.console
    import rich.progress

    bars = rich.progress.Progress(console=rich.console.Console(stderr=True), transient=True, redirect_stdout=False)
    tasks: dict[str, rich.progress.TaskID] = {}

    def draw(task: str, done: int, total: int | None) -> None:
        if task not in tasks:
            bars.start()
            tasks[task] = bars.add_task(task)
        bars.update(tasks[task], completed=done, total=total)

    try:
        yield draw
    finally:
        if tasks:
            bars.stop()


def show(table: "Table", output: str) -> None:
    from nmsql.write.printing import print_table

    print_table(table, output)


def say(text: str = "", end: str = "\n") -> None:
    """Print to standard output, with the same care as a table for closed pipes, full disks and locales."""
    from nmsql.write.printing import print_text

    print_text(text + end)


def show_report(blocks: Iterable["Block"]) -> None:
    for number, block in enumerate(blocks):
        if number:
            say()
        if isinstance(block, str):
            say(block)
        else:
            show(block, "table")


def note(*messages: str) -> None:
    """Say something to the user without putting it into a pipe."""
    for message in messages:
        click.echo(message, err=True)
