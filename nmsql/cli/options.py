"""The arguments and options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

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
