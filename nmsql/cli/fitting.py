"""Fitting the default score to labels."""

import json
from pathlib import Path
from typing import Any

import click

from nmsql.cli.options import database_argument, run_option, share
from nmsql.cli.terminal import opened, say


@click.command()
@database_argument
@run_option
@click.option(
    "--max-lost",
    metavar="SHARE",
    callback=share,
    help="How much of the labelled news threshold 0.5 may lose.  [default: 0.05]",
)
def fit(path: Path, **options: Any) -> None:
    """Fit the default profile's weights to your labels, and print them as JSON.

    \b
    Example:
      nmsql fit news.duckdb > weights.json
      nmsql score news.duckdb --weights weights.json
    """
    with opened(path) as database:
        weights = database.fit(**{name: value for name, value in options.items() if value is not None})
    say(json.dumps(weights, indent=2))


COMMANDS: list[click.Command] = [fit]
