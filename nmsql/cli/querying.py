"""Reading results."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from nmsql.cli.common import database_argument, format_option, note, opened, run_option, say, show
from nmsql.table import Table
from nmsql.wording import counted

if TYPE_CHECKING:
    from nmsql.results.explain import Cover, Explanation, Part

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
    is_screenful = limit is None and output == "table" and sys.stdout.isatty()
    with opened(path) as database:
        table = database.novel(run, limit=SCREENFUL if is_screenful else limit, **filters)
        unscored = database.unscored(run)
    show(_for_reading(table) if output == "table" else table, output)
    if is_screenful and len(table) == SCREENFUL:
        note(f"These are the latest {SCREENFUL}. --limit shows more.")
    if unscored:
        note(f"Missing here: {counted(unscored, 'document')} not scored yet. Run `nmsql score` first.")


def _for_reading(table: Table) -> Table:
    """Fewer and shorter columns: those that tell the rows apart."""
    rows = [
        {
            "topic": row["topic"],
            "id": row["id"],
            "time": row["time"] and f"{row['time']:%Y-%m-%d %H:%M}",
            "source": row["source"],
            "repeats": row["repeats"],
            "new": f"{1 if row['new_share'] is None else row['new_share']:.0%}",
            "text": row["new_text"] or row["text"],
        }
        for row in table
    ]
    usual = {"topic": "default", "time": None, "source": None, "new": "100%"}
    columns = [
        name
        for name in ("topic", "id", "time", "source", "repeats", "new", "text")
        if name not in usual or any(row[name] != usual[name] for row in rows)
    ]
    return Table(tuple(columns), [tuple(row[name] for name in columns) for row in rows])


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
    with opened(path) as database:
        explanation = database.explain(id, topic=topic, run=run)
    if output == "text":
        say("\n".join(_lines(explanation)))
    else:
        indent = 2 if output == "json" else None
        say(json.dumps(asdict(explanation), ensure_ascii=False, indent=indent, default=lambda time: time.isoformat()))


def _lines(item: "Explanation") -> list[str]:
    from nmsql.write.layout import printable

    score = f"{'' if item.is_exact else 'at most '}{item.score:.2f}"
    share = f", and {item.new_share:.0%} of it is new" if item.is_novel and len(item.parts) > 1 else ""
    lines = [
        printable(f"{item.id} in topic {item.topic} is {'novel' if item.is_novel else 'a repeat'}{share}."),
        printable(f"Run {item.run} scores it {score}, against a threshold of {item.threshold:g}."),
    ]
    for part in item.parts:
        verdict = "no terms" if part.score is None else f"{'NOVEL' if part.is_novel else 'repeat'} {part.score:.2f}"
        lines += ["", f"{verdict}: {_marked(part)}"]
        covers = _telling(part)
        if part.new_terms and covers:
            lines.append(printable(f"  new: {', '.join(part.new_terms)}"))
        for cover in covers:
            details = ", ".join(filter(None, [cover.source, f"{cover.time:%Y-%m-%d %H:%M}" if cover.time else None]))
            lines.append(printable(f"  {cover.id}{f' ({details})' if details else ''}: {' '.join(cover.text.split())}"))
            lines.append(printable(f"    shared: {', '.join(cover.shared_terms)}"))
        if part.score is not None and not covers:
            lines.append("  Nothing in its history comes close.")
    return lines


def _telling(part: "Part") -> list["Cover"]:
    """The covers that add something to the closer ones. For a novel part, one word in common is not worth showing."""
    covers: list[Cover] = []
    for cover in part.covers:
        said = {term for closer in covers for term in closer.shared_terms}
        if len(set(cover.shared_terms) - said) > part.is_novel or (not covers and not part.is_novel):
            covers.append(cover)
    return covers


def _marked(part: "Part") -> str:
    from nmsql.write.layout import printable

    new = click.style("{}", fg="green", bold=True, underline=True) if sys.stdout.isatty() else "[[{}]]"
    return "".join((new if kind == "new" else "{}").format(printable(text)) for text, kind in part.pieces)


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
