"""What the commands share: arguments and options, progress bars and printing."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from nmsql.progress import Progress, silent

if TYPE_CHECKING:
    from nmsql import Database
    from nmsql.table import Block, Table

Command = TypeVar("Command", bound=Callable[..., Any])

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

database_argument = click.argument("path", metavar="DB", type=click.Path(dir_okay=False, path_type=Path))
format_option = click.option(
    "--format",
    "output",
    type=click.Choice(["table", "csv", "jsonl"]),
    default="table",
    show_default=True,
    help="How to print the rows.",
)
run_option = click.option("--run", help="The run to use.  [default: `default`, or the only run]")


class TakesSeveralFiles(click.Command):
    """Reads `--list a b`, which a shell makes of `--list *.txt`, as the `--list a --list b` that click expects.

    That goes for each option whose metavar is `FILE...`. The command's first parameter is its one argument.
    """

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        several = [name for each in self.params if each.metavar == "FILE..." for name in each.opts]
        spelled: list[str] = []
        option, last_added = "", None
        for argument in args:
            if argument.startswith("-"):
                option = argument.partition("=")[0]
            elif option in several and spelled[-1] != option:
                last_added = len(spelled)
                spelled.append(option)
            spelled.append(argument)
        if last_added:
            values = self.make_parser(ctx).parse_args(spelled.copy())[0]
            if not isinstance(values.get(self.params[0].name or ""), str):
                del spelled[last_added]  # The argument came last.
        return super().parse_args(ctx, spelled)


def share(ctx: click.Context, parameter: click.Parameter, value: str | None) -> float | None:
    try:
        return None if value is None else float(value.removesuffix("%")) / (100 if value.endswith("%") else 1)
    except ValueError:
        raise click.BadParameter("give a share, such as 0.05 or 5%.") from None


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
