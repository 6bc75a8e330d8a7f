"""A run's measures, as the views give them, with what a reader must know to trust them."""

from dataclasses import dataclass
from typing import Any

from nmsql.errors import NmsqlError
from nmsql.resources import sql
from nmsql.score.runs import Run
from nmsql.store.connection import Connection
from nmsql.table import Table

NO_LABELS = (
    "This database has no labels. Ingest rows with a `novel` column of 1 or 0 (name another with --label), "
    "or add a file of ids and labels with `nmsql ingest DB --labels FILE`."
)
LOPSIDED = (
    "Most topics have only novel or only redundant labels, so averages over topics say little. "
    "Go by the counts and the pooled average precision."
)


@dataclass(frozen=True)
class Evaluation:
    """A run's rows of the views `evaluation`, `topic_evaluation`, `baseline`, `average_precision` and `mistakes`."""

    run: str
    level: str
    measures: Table
    topics: Table
    baseline: dict[str, Any]
    average_precision: dict[str, Any]
    mistakes: Table
    notes: list[str]


def read(connection: Connection, run: Run, thresholds: list[float], mistakes: int, notes: list[str]) -> Evaluation:
    def rows(query: str, *values: Any) -> Table:
        return Table.fetch(connection.execute(query, [run.name, *values]))

    topics = rows("from topic_evaluation where run = ? and threshold in ? order by topic, threshold", thresholds)
    return Evaluation(
        run.name,
        run.settings.level,
        rows("from evaluation where run = ? and threshold in ? order by threshold", thresholds),
        topics,
        rows("from baseline where run = ?")[0],
        rows("from average_precision where run = ?")[0],
        rows("from mistakes where run = ? and rank <= ? order by kind, rank", min(mistakes, 2**62)),
        [*notes, LOPSIDED] if is_lopsided(topics) else notes,
    )


def is_lopsided(topics: Table) -> bool:
    """Do most topics have one kind of label, as sentence pairs do? Never giving the other verdict would score best."""
    return 2 * sum(bool(row["novel"] and row["redundant"]) for row in topics) < len(topics)


def why_unlabelled(connection: Connection, run: Run) -> str | None:
    """Why the run has no labelled item to be measured on, if it has none."""
    labels = _labels(connection, run)
    if labels["counted"]:
        return None
    if not labels["documents"] and not labels["sentences"]:
        return NO_LABELS
    level = run.settings.level
    other = "sentence" if level == "document" else "document"
    return (
        f"Run {run.name} judges {level}s, and none of them has a label. "
        f"To use the labels of {other}s, make a run with `nmsql score DB --run NAME --level {other}`."
    )


def check_labels(connection: Connection, run: Run) -> list[str]:
    """Refuse a run with no labelled item. Returns notes on the labels that it cannot use."""
    if reason := why_unlabelled(connection, run):
        raise NmsqlError(reason)
    if undecided := _labels(connection, run)["undecided"]:
        return [f"{undecided:,} sentences are not counted: their documents are labelled novel, but they have no label."]
    return []


def check_max_lost(share: float) -> None:
    if not (isinstance(share, int | float) and 0 <= share < 1):
        raise NmsqlError(f"--max-lost is a share of the news from 0 to below 1, such as 0.05, not {share!r}.")


def _labels(connection: Connection, run: Run) -> dict[str, Any]:
    return Table.fetch(connection.execute(sql("evaluate/labels"), {"run": run.name}))[0]
