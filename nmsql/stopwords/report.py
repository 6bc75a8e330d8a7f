"""An evaluation, cut down to what fits on a screen."""

from collections.abc import Iterator
from itertools import groupby

from nmsql.stopwords.evaluate import Evaluation
from nmsql.stopwords.files import JIEBA, NONE
from nmsql.table import Block, Table

WORDS_SHOWN = 6
EXAMPLES_SHOWN = 3


def measures(evaluation: Evaluation) -> Table:
    columns = ("list", "precision", "recall", "f")
    return Table(columns, [tuple(row[column] for column in columns) for row in evaluation.scores])


def summary(evaluation: Evaluation) -> Iterator[Block]:
    titled = [
        (f"Words of {evaluation.gold} found, and the gain in F over no list", _ranking(evaluation)),
        ("F at thresholds that all the lists share", _sweep(evaluation)),
        ("Words that help and hurt most, with the points of F (in 100) that a list owes to each", _words(evaluation)),
    ]
    for title, table in titled:
        if len(table):
            yield f"{title}:"
            yield table
    yield from _examples(evaluation)


def _examples(evaluation: Evaluation) -> Iterator[str]:
    """The sentences that the best list improves most, and the one that it harms most."""
    best = next(iter(_lists(evaluation)), None)
    rows = [row for row in evaluation.examples if row["list"] == best]
    shown = [row for row in rows if row["gain"] > 0][:EXAMPLES_SHOWN] + [row for row in rows if row["gain"] < 0][-1:]
    return (
        f"Line {row['line']} with and without {best}: {row['gain']:+} words right\n"
        f"  gold     {row['expected']}\n  without  {row['without_list']}\n  with     {row['with_list']}"
        for row in shown
    )


def _lists(evaluation: Evaluation) -> list[str]:
    return [name for name in evaluation.scores.column("list") if name not in (NONE, JIEBA)]


def _ranking(evaluation: Evaluation) -> Table:
    rows = []
    for row, measured in zip(evaluation.scores, measures(evaluation).rows, strict=True):
        gain = None if row["list"] == NONE else "{gain:+.3f} ({gain_low:+.3f} to {gain_high:+.3f})".format(**row)
        rows.append((*measured, gain, None if row["t1"] is None else _thresholds(row)))
    return Table(("list", "precision", "recall", "f", "gain (95% interval)", "thresholds"), rows)


def _sweep(evaluation: Evaluation) -> Table:
    names = [NONE, *_lists(evaluation)]
    points: dict[str, dict[str, float]] = {}
    for row in evaluation.sweep:
        points.setdefault(_thresholds(row), {})[row["list"]] = row["f"]
    rows = [(at, *(f[name] for name in names), max(names, key=f.__getitem__)) for at, f in points.items()]
    return Table(("thresholds", *names, "best"), rows)


def _words(evaluation: Evaluation) -> Table:
    rows = []
    for name, group in groupby(evaluation.words, key=lambda row: row["list"]):
        ranked = [(row["gain"], f"{row['word']}{100 * row['gain']:+.2f}") for row in group]
        helpful = [shown for gain, shown in ranked[:WORDS_SHOWN] if gain > 0]
        harmful = [shown for gain, shown in ranked[::-1][:WORDS_SHOWN] if gain < 0]
        rows.append((name, " ".join(helpful), " ".join(harmful)))
    return Table(("list", "helps", "hurts"), rows)


def _thresholds(row: dict[str, float]) -> str:
    return "{t1:g},{t2:g},{t3:g}".format(**row)
