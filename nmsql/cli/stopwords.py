"""Stop lists: judging them and deriving them."""

from pathlib import Path
from typing import Any

import click

from nmsql.cli.options import FILE, TakesSeveralFiles, database_argument, format_option
from nmsql.cli.terminal import note, opened, progress_bars, say, show, show_report
from nmsql.errors import NmsqlError
from nmsql.wording import counted


def _numbers(ctx: click.Context, parameter: click.Parameter, value: str | None) -> list[float] | None:
    try:
        return (
            None if value is None else [float(part) for part in value.replace("，", ",").replace("/", ",").split(",")]
        )
    except ValueError:
        raise click.BadParameter("give three numbers, such as 3,10,18.") from None


@click.group()
def stopwords() -> None:
    """Judge stop lists, or derive one from your documents.

    \b
    Example:
      nmsql stopwords build news.duckdb --output mine.txt
      nmsql stopwords evaluate gold.txt --list mine.txt baidu.txt
    """


@stopwords.command(cls=TakesSeveralFiles)
@click.argument("gold", type=FILE)
@click.option("--list", "lists", type=FILE, multiple=True, required=True, metavar="FILE...", help="The stop lists.")
@click.option("--raw", type=FILE, multiple=True, metavar="FILE...", help="Plain text that adds to the statistics.")
@click.option("--db", "path", type=click.Path(dir_okay=False, path_type=Path), help="Store the results here.")
@click.option("--corpus", is_flag=True, help="Add the documents of --db to the statistics.")
@click.option(
    "--thresholds",
    metavar="T1,T2,T3",
    callback=_numbers,
    help="Use these for every list, and score every line.  [default: chosen on lines that are not scored]",
)
@click.option(
    "--estimate",
    type=click.Choice(["contexts", "frequency"]),
    default="contexts",
    show_default=True,
    help="Count an n-gram once for each context, or at every occurrence as the paper does.",
)
@click.option("--encoding", help="The encoding of any file that is not UTF-8.  [default: detected]")
@format_option
def evaluate(gold: Path, lists: tuple[Path, ...], path: Path | None, corpus: bool, output: str, **options: Any) -> None:
    """Rank Chinese stop lists by how much they help a segmenter.

    GOLD has a sentence to a line, with white space between its words. Each list gets word precision, recall and F,
    beside no list and jieba. The table format adds a sweep over thresholds, telling words and example sentences.

    \b
    Example:
      nmsql stopwords evaluate pku-gold.txt --list hit.txt baidu.txt
      nmsql stopwords evaluate pku-gold.txt --list lists/*.txt --db news.duckdb --corpus
    """
    from nmsql.stopwords import report
    from nmsql.stopwords.evaluate import evaluate_lists

    if path:
        with opened(path) as database:
            evaluation = database.stopwords_evaluate(gold, lists, corpus=corpus, **options)
    elif corpus:
        raise click.UsageError("--corpus counts the documents of a database. Name it with --db.")
    else:
        with progress_bars() as progress:
            evaluation = evaluate_lists(gold, lists, progress=progress, **options)
    note(*evaluation.notes)
    if output == "table":
        show_report(report.summary(evaluation))
    else:
        show(report.measures(evaluation), output)


@stopwords.command()
@database_argument
@click.option("--size", type=int, default=50, show_default=True, help="The most words to list for each language.")
@click.option("--language", type=click.Choice(["zh", "en"]), help="List one language.  [default: both]")
@click.option("-o", "--output", "file", type=click.Path(dir_okay=False, path_type=Path), help="Write the list here.")
@click.option(
    "--format",
    "output",
    type=click.Choice(["list", "table", "csv", "jsonl"]),
    default="list",
    show_default=True,
    help="One word to a line, or with each word's frequency and evenness.",
)
def build(path: Path, size: int, language: str | None, file: Path | None, output: str) -> None:
    """Derive a stop list from the documents.

    It holds their most frequent and evenly spread words, but no negation, figure, name or word of direction.

    \b
    Example:
      nmsql stopwords build news.duckdb --output mine.txt
      nmsql stopwords build news.duckdb --language zh --size 100 --format table
    """
    if file and file.exists() and path.exists() and file.samefile(path):
        raise click.UsageError("--output names the database itself. Name a text file.")
    with opened(path) as database:
        table = database.stopwords_build(size, language)
    words = "".join(f"{word}\n" for word in table.column("word"))
    if file:
        try:
            file.write_text(words, encoding="utf-8")
        except OSError as error:
            raise NmsqlError(f"Cannot write {file}: {error.strerror}. Name another file with --output.") from None
        note(f"Wrote {counted(len(table), 'word')} to {file}.")
    if output != "list":
        show(table, output)
    elif not file:
        say(words, end="")


COMMANDS: list[click.Command] = [stopwords]
