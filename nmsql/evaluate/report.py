"""Evaluations, tunings and experiments, laid out for a terminal."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from nmsql.table import Block, Table
from nmsql.wording import counted

if TYPE_CHECKING:
    from nmsql.evaluate.experiment import Experiment
    from nmsql.evaluate.measures import Evaluation
    from nmsql.evaluate.tune import Tuning

HEADINGS = {
    "precision": "P",
    "recall": "R",
    "f": "F",
    "redundancy_precision": "RP",
    "redundancy_recall": "RR",
    "redundancy_f": "RF",
}
KEY = "P, R, F: precision, recall and F of novelty. RP, RR, RF: the same of redundancy."
LONGEST_TEXT = 300


def evaluation(result: "Evaluation", by_topic: bool) -> Iterator[Block]:
    baseline, area = result.baseline, result.average_precision
    yield (
        f"Run {result.run}: {counted(baseline['labelled'], f'labelled {result.level}')}, {baseline['novel']:,} novel "
        f"and {baseline['redundant']:,} redundant, in {counted(baseline['topics'], 'topic')}."
    )
    rows = [row | {"threshold": _threshold(row)} for row in result.measures]
    caught_none = dict.fromkeys(HEADINGS, 0.0 if baseline["redundant"] else None)
    rows.append(caught_none | baseline | {"threshold": "all novel", "lost": 0, "missed": baseline["redundant"]})
    yield _table(rows, {"threshold": "threshold", **HEADINGS, "mean_f": "TREC F", "lost": "lost", "missed": "missed"})
    yield f"{KEY}\nLost: news that is hidden. Missed: repeats that are shown. *: the run's own threshold."
    if area["pooled"] is not None:
        yield (
            f"Average precision of redundancy: {area['pooled']:.4f} pooled, {area['mean_over_topics']:.4f} as a mean "
            f"over topics. A guess gets about {baseline['redundant'] / baseline['labelled']:.4f}."
        )
    if by_topic:
        rows = [row | {"threshold": _threshold(row)} for row in result.topics]
        yield _table(rows, {"topic": "topic", "threshold": "threshold", **HEADINGS, "lost": "lost", "missed": "missed"})
    for kind, title in (("lost news", "The worst lost news"), ("missed repeat", "The worst missed repeats")):
        if worst := [row for row in result.mistakes if row["kind"] == kind]:
            yield f"{title}, at the run's own threshold:"
            yield _pairs(worst)


def tuning(result: "Tuning") -> Iterator[Block]:
    if result.is_from_labels:
        rows = [row | {"threshold": "" if row["threshold"] is None else _threshold(row)} for row in result.rows]
        yield _table(
            rows, {"figures": "", "threshold": "threshold", **HEADINGS, "news_lost": "lost", "repeats_caught": "caught"}
        )
        yield f"{KEY}\nLost: the share of the news that is hidden. Caught: the share of the repeats that are."
    else:
        sides = (
            ("repeat", "Hidden as repeats, at or just under {}. If these are news, lower the threshold:"),
            ("novel", "Shown as novel, just over {}. If these are repeats, raise the threshold:"),
        )
        for verdict, title in sides:
            rows = [row for row in result.rows if row["verdict"] == verdict]
            yield title.format(f"{result.threshold:g}")
            yield _pairs(rows) if rows else "None."
    if result.is_applied:
        yield f"Run {result.run} now has threshold {result.threshold:g}."
    elif result.is_from_labels:
        yield f"The threshold for run {result.run} is {result.threshold:g}. Add --apply to store it."
    else:
        yield "Look at another with --threshold X, and add --apply to store it."


def experiment(result: "Experiment") -> Iterator[Block]:
    yield "Each method at its best threshold. RF is the F of redundancy, and AP its average precision."
    names = {"best_f": "F", "best_redundancy_f": "RF", "average_precision": "AP"}
    keys = {key: key for key in ("level", "language", "method")}
    yield _table(list(result.summary), {**keys, "labelled": "items", "baseline_f": "all-novel F", **names})
    # The paper judges documents by redundancy, and sentences by novelty.
    unused = {"document": "best_f", "sentence": "best_redundancy_f"}
    rows = [
        row | {"measure": names[row["measure"]], "difference": difference(row)}
        for row in result.comparisons
        if row["measure"] != unused[row["level"]]
    ]
    if rows:
        yield "The first minus the second, with a 95% bootstrap interval over topics:"
        shown = {"level": "level", "first": "first", "second": "second", "measure": ""}
        yield _table(rows, shown | {"difference": "difference", "finding": "the first is"})


def difference(row: dict[str, Any]) -> str:
    bounds = "" if row["low"] is None else f" ({row['low']:+.3f}, {row['high']:+.3f})"
    return f"{row['difference']:+.3f}{bounds}"


def _threshold(row: dict[str, Any]) -> str:
    return f"{row['threshold']:g}{' *' * bool(row.get('is_own'))}"


def _table(rows: list[dict[str, Any]], headings: dict[str, str]) -> Table:
    return Table(tuple(headings.values()), [tuple(row[name] for name in headings) for row in rows])


def _pairs(rows: list[dict[str, Any]]) -> Table:
    """Each item above its match, where the eye can compare them."""
    lines: list[tuple[Any, ...]] = []
    for row in rows:
        lines.append((row["score"], row["topic"], row["id"], _clipped(row["text"])))
        if row["match_id"] is not None:
            lines.append((None, "  matches", row["match_id"], _clipped(row["match_text"])))
    return Table(("score", "topic", "id", "text"), lines)


def _clipped(text: str) -> str:
    return text if len(text) <= LONGEST_TEXT else f"{text[:LONGEST_TEXT]}…"
