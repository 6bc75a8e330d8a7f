"""Putting documents in and taking them out."""

from pathlib import Path
from typing import Any

import click

from nmsql.cli.evaluating import experiment
from nmsql.cli.input_options import input_options
from nmsql.cli.options import database_argument, format_option
from nmsql.cli.terminal import note, opened, say, show

# A table is for reading. CSV and JSON Lines are for programs, which expect every row.
TABLE_ROWS = 50


@click.command()
@database_argument
@click.argument("files", metavar="FILE...", nargs=-1)
@input_options
@click.option("--labels", metavar="FILE", help="A table of id, novel and perhaps topic. An id may be DOCUMENT:N.")
@click.option("--topics", metavar="FILE", help="Lines of `TOPIC: keywords`, or TREC topics, for rows without a topic.")
@click.option("--tagged", is_flag=True, help="The text is already cut and tagged: 墙/n 上/f.")
@click.option("--replace", is_flag=True, help="Let ids that are row numbers overwrite quite different texts.")
def ingest(path: Path, files: tuple[str, ...], **options: Any) -> None:
    """Add the rows of files or folders to a database.

    The database is created if need be. `-` is standard input. A row whose id is already stored updates that
    document, so loading a file twice changes nothing.

    \b
    Example:
      nmsql ingest news.duckdb monday.csv tuesday.xlsx
      nmsql ingest news.duckdb export.csv --text 正文 --timezone Asia/Shanghai
      nmsql ingest news.duckdb --labels labels.csv
    """
    with opened(path) as database:
        report = database.ingest(*files, **options)
    say(str(report))


@click.command()
@database_argument
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--relevant", metavar="FILE", required=True, help="The qrels of relevant sentences or documents.")
@click.option("--new", metavar="FILE", help="TREC Novelty: the qrels of new sentences.")
@click.option("--redundant", metavar="FILE", help="APWSJ: the judgements of redundancy.")
@click.option("--somewhat", is_flag=True, help="APWSJ: count somewhat redundant documents as redundant too.")
@click.option(
    "--experiment",
    "out",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Then run the paper's comparisons, and write their tables and figures here.",
)
def trec(path: Path, files: tuple[str, ...], out: Path | None, **options: Any) -> None:
    """Load TREC Novelty or APWSJ with its judgements.

    Only the items judged relevant are loaded, as in the paper, and their counts are printed beside its Table 1.

    \b
    Example:
      nmsql trec trec.duckdb sentences/ --relevant qrels.relevant --new qrels.new --experiment results
      nmsql trec apwsj.duckdb ap/ wsj/ --relevant qrels.101-150 --redundant redundancy.txt
    """
    with opened(path) as database:
        report = database.trec(*files, **options)
    say(str(report))
    if out:
        level = "sentence" if options["new"] else "document"
        click.get_current_context().invoke(experiment, path=path, out=out, level=level)


@click.command()
@database_argument
@format_option
def topics(path: Path, output: str) -> None:
    """List the topics.

    \b
    Example:
      nmsql topics news.duckdb
    """
    with opened(path) as database:
        table = database.topics()
    show(table, output)


@click.command()
@database_argument
@click.option("--topic", help="Only this topic.")
@click.option("--limit", type=click.IntRange(0, 2**62), help=f"At most this many.  [default: {TABLE_ROWS} in a table]")
@format_option
def documents(path: Path, topic: str | None, limit: int | None, output: str) -> None:
    """List the documents, in the order in which they are judged.

    \b
    Example:
      nmsql documents news.duckdb --topic rates --format csv
    """
    is_capped = limit is None and output == "table"
    with opened(path) as database:
        table = database.documents(topic, TABLE_ROWS if is_capped else limit)
    show(table, output)
    if is_capped and len(table) == TABLE_ROWS:
        note(f"These are the first {TABLE_ROWS}. For more, use --limit or --format csv.")


@click.command()
@database_argument
@click.option("--run", help="Remove this run and its scores.")
@click.option("--topic", help="Remove this topic and its documents; with --id, look only in this topic.")
@click.option("--id", "ids", multiple=True, help="Remove this document. May be repeated.")
def remove(path: Path, run: str | None, topic: str | None, ids: tuple[str, ...]) -> None:
    """Remove a run, a topic or some documents.

    \b
    Example:
      nmsql remove news.duckdb --run trial
      nmsql remove news.duckdb --topic rates --id 17
    """
    with opened(path) as database:
        removed = database.remove(run=run, topic=topic, id=ids or None)
    say(str(removed))
    if ids:
        note("Any later documents of the same topic have no scores until the next `nmsql score`.")


COMMANDS: list[click.Command] = [ingest, trec, topics, documents, remove]
