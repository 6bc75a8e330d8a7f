"""Scoring runs."""

from pathlib import Path
from typing import Any

import click

from nmsql.cli.options import database_argument, format_option
from nmsql.cli.score_options import score_options
from nmsql.cli.terminal import note, opened, say, show
from nmsql.wording import counted, duration


@click.command()
@database_argument
@click.option("--run", help="The name of the run. A database holds many.  [default: default]")
@score_options
@click.option("--scheduler", metavar="ADDRESS", help="Do the work on this Dask cluster.")
def score(path: Path, **options: Any) -> None:
    """Score the items that a run has not scored yet.

    Options left out keep the run's stored settings.

    \b
    Example:
      nmsql score news.duckdb --within 7d
      nmsql score news.duckdb --run paper --profile paper --level sentence
    """
    with opened(path) as database:
        report = database.score(**options)
    settings = report.settings
    if report.restarted_because:
        note(f"Run {report.run} was scored afresh, because {report.restarted_because}.")
    limits = f"window {settings.window or 'all'}" + (f", within {duration(settings.within)}" if settings.within else "")
    say(
        f"Run {report.run}: profile {settings.profile}, {settings.history} history, {limits}, "
        f"threshold {settings.threshold:g}."
    )
    items = counted(report.scored, settings.level)
    counts = f"Scored {items}: {report.novel:,} novel, {report.scored - report.novel:,} repeated."
    say(counts if report.scored else "Up to date: there was nothing to score.")


@click.command()
@database_argument
@format_option
def runs(path: Path, output: str) -> None:
    """List the runs, with their settings and counts.

    \b
    Example:
      nmsql runs news.duckdb
    """
    with opened(path) as database:
        table = database.runs()
    show(table, output)


COMMANDS: list[click.Command] = [score, runs]
