"""Putting documents in and taking them out."""

from pathlib import Path
from typing import Any

import click

from nmsql.cli.common import database_argument, opened
from nmsql.cli.input_options import input_options


@click.command()
@database_argument
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@input_options
@click.option("--replace", is_flag=True, help="Let ids that are row numbers overwrite quite different texts.")
def ingest(path: Path, files: tuple[str, ...], **options: Any) -> None:
    """Add the rows of files or folders to a database. `-` is standard input.

    \b
    Example:
      nmsql ingest news.duckdb monday.csv tuesday.xlsx
    """
    with opened(path) as database:
        report = database.ingest(*files, **options)
    click.echo(report)


COMMANDS: list[click.Command] = [ingest]
