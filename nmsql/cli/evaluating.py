"""Measuring runs against labels."""

import json
import re
from pathlib import Path
from typing import Any

import click

from nmsql.cli.options import FILE, TakesSeveralFiles, database_argument, format_option, run_option, share
from nmsql.cli.terminal import note, opened, say, show, show_report


def _numbers(ctx: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> list[float] | None:
    try:
        return [float(part) for value in values for part in re.split(r"[\s,，;]+", value.strip(" ,"))] or None
    except ValueError:
        raise click.BadParameter("give numbers from 0 to 1, such as 0.3,0.4,0.5.") from None


@click.command()
@database_argument
@run_option
@click.option(
    "--threshold",
    "--thresholds",
    "thresholds",
    metavar="X,...",
    multiple=True,
    callback=_numbers,
    help="Measure at these.  [default: the run's own, and the paper's grid]",
)
@click.option("--by-topic", is_flag=True, help="Give each topic's measures.")
@click.option("--mistakes", type=int, metavar="N", help="List the N worst of each kind.  [default: 3]")
@format_option
def evaluate(
    path: Path, run: str | None, thresholds: list[float] | None, by_topic: bool, mistakes: int | None, output: str
) -> None:
    """Measure a run against the labels.

    Gives precision, recall and F of novelty and of redundancy at each threshold, beside calling everything novel.
    The run is first brought up to date, and keeps its threshold. As csv or jsonl, the rows are those of the view
    `evaluation`; with --by-topic, of `topic_evaluation`; with --mistakes, of `mistakes`.

    \b
    Example:
      nmsql evaluate news.duckdb
      nmsql evaluate news.duckdb --run paper --thresholds 0.3,0.4 --by-topic --format csv
    """
    from nmsql.evaluate import report

    if output != "table" and by_topic and mistakes:
        raise click.UsageError(f"As {output}, the rows are of one kind: give either --by-topic or --mistakes.")
    with opened(path) as database:
        result = database.evaluate(run, thresholds=thresholds, mistakes=3 if mistakes is None else mistakes)
    if output == "table":
        show_report(report.evaluation(result, by_topic))
    else:
        show(result.mistakes if mistakes else result.topics if by_topic else result.measures, output)
    note(*result.notes)


@click.command()
@database_argument
@run_option
@click.option("--measure", type=click.Choice(["f", "redundancy_f"]), help="What to make highest.  [default: f]")
@click.option("--max-lost", metavar="SHARE", callback=share, help="Instead, lose at most this share of the news.")
@click.option("--threshold", type=float, help="Instead, show the pairs on each side of this threshold.")
@click.option("--pairs", type=int, default=5, show_default=True, help="How many pairs to show on each side.")
@click.option("--apply", is_flag=True, help="Store the threshold in the run.")
@format_option
def tune(path: Path, output: str, **options: Any) -> None:
    """Choose a run's threshold.

    With labels, finds the best one, and says how it does on topics that it was not tuned on.
    Without, shows the items nearest to the threshold on each side, with their matches.

    \b
    Example:
      nmsql tune news.duckdb --max-lost 0.05 --apply
      nmsql tune news.duckdb --threshold 0.4
    """
    from nmsql.evaluate import report

    with opened(path) as database:
        result = database.tune(**options)
    if output == "table":
        show_report(report.tuning(result))
    else:
        show(result.rows, output)
    note(*result.notes)


@click.command(cls=TakesSeveralFiles)
@database_argument
@click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), help="Write tables, figures and TREC runs here."
)
@click.option("--stopwords", type=FILE, multiple=True, metavar="FILE...", help="Also try these stop lists.")
@click.option("--level", type=click.Choice(["document", "sentence"]), help="[default: those that have labels]")
@click.option("--seed", type=int, default=0, show_default=True, help="Of the bootstrap.")
@format_option
def experiment(path: Path, output: str, **options: Any) -> None:
    """Run the paper's comparisons on your labels.

    Sets Rule 2 against Rule 1, Chinese against English, the default profile against the paper's, and each stop list
    against none. The results go into the `experiment_` views, and your own runs stay as they are.
    As csv or jsonl, the rows are the comparisons.

    \b
    Example:
      nmsql experiment news.duckdb --out results
      nmsql experiment news.duckdb --out results --stopwords hit.txt baidu.txt
    """
    from nmsql.evaluate import report

    with opened(path) as database:
        result = database.experiment(**options)
    if output == "table":
        show_report(report.experiment(result))
    else:
        show(result.comparisons, output)
    note(*result.notes)
    if result.files:
        note(f"Wrote {len(result.files)} files to {options['out']}.")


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


COMMANDS: list[click.Command] = [evaluate, tune, experiment, fit]
