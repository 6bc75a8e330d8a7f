"""Reading results."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from nmsql.cli.options import database_argument, format_option, run_option
from nmsql.cli.terminal import note, opened, say, show
from nmsql.wording import counted

# How many items `novel` shows to a person who gave no limit.
SCREENFUL = 50


@click.command()
@database_argument
@run_option
@click.option("--topic", help="Only this topic.")
@click.option("--source", help="Only first reports from this source.")
@click.option("--since", metavar="WHEN", help="Only from this age (24h, 7d) or time (2025-03-01, in UTC) on.")
@click.option("--limit", type=click.IntRange(0), help=f"Only the latest N.  [default: {SCREENFUL} on a terminal]")
@format_option
def novel(path: Path, run: str | None, limit: int | None, output: str, **filters: Any) -> None:
    """List the novel items in order of time, each with the number of its repeats.

    Of a document that is only partly new, the table shows the new sentences.

    \b
    Example:
      nmsql novel news.duckdb --since 24h
      nmsql novel news.duckdb --topic rates --format csv > new.csv
    """
    from nmsql.results import report

    is_screenful = limit is None and output == "table" and sys.stdout.isatty()
    with opened(path) as database:
        table = database.novel(run, limit=SCREENFUL if is_screenful else limit, **filters)
        unscored = database.unscored(run)
    show(report.novel(table) if output == "table" else table, output)
    if is_screenful and len(table) == SCREENFUL:
        note(f"These are the latest {SCREENFUL}. --limit shows more.")
    if unscored:
        remedy = f"nmsql score --run {run}" if run else "nmsql score"
        note(f"Missing here: {counted(unscored, 'document')} not scored yet. Run `{remedy}` first.")


@click.command()
@database_argument
@click.argument("id")
@click.option("--topic", help="The item's topic, if several have that id.")
@run_option
@click.option("--format", "output", type=click.Choice(["text", "json", "jsonl"]), default="text", show_default=True)
def explain(path: Path, id: str, topic: str | None, run: str | None, output: str) -> None:
    """Show what covers an item, and what is new in it.

    New words are marked [[so]], or in colour on a terminal. ID is a document's, or DOCUMENT:N for its sentence N.

    \b
    Example:
      nmsql explain news.duckdb 20240301-7
    """
    from nmsql.results import report

    with opened(path) as database:
        explanation = database.explain(id, topic=topic, run=run)
    if output == "text":
        mark = click.style("{}", fg="green", bold=True, underline=True) if sys.stdout.isatty() else "[[{}]]"
        say(report.explanation(explanation, mark))
    else:
        indent = 2 if output == "json" else None
        say(json.dumps(asdict(explanation), ensure_ascii=False, indent=indent, default=lambda time: time.isoformat()))


@click.command()
@database_argument
@click.argument("sql")
@format_option
def query(path: Path, sql: str, output: str) -> None:
    """Run one read-only statement in DuckDB's SQL.

    \b
    Example:
      nmsql query news.duckdb "select text, score from novelty where is_novel limit 20"
      nmsql query news.duckdb "show tables"
    """
    with opened(path) as database:
        table = database.query(sql)
    show(table, output)


COMMANDS: list[click.Command] = [novel, explain, query]
