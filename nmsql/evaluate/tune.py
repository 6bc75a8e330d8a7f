"""Choosing a threshold: from labels, with figures from labels that had no say in it, or else by eye."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from nmsql.errors import NmsqlError
from nmsql.evaluate import measures, sweeps
from nmsql.evaluate.counts import COUNTS, MEASURES, Counts
from nmsql.resources import sql
from nmsql.score.runs import Run
from nmsql.store.connection import Connection
from nmsql.table import Table

FOLDS, STRETCHES = 10, 5
# Scores of the default profile crowd at both ends.
FINE = [0.001, 0.002, 0.005, *(step / 100 for step in range(100)), 0.995, 0.999]
# Under `delivered` history, the default profile scores everything again for each threshold.
COARSE = [step / 20 for step in range(20)]


@dataclass(frozen=True)
class Tuning:
    run: str
    threshold: float
    # From labels, the figures `current`, `tuned` and `held out`. Otherwise, the items nearest to the threshold.
    rows: Table
    is_from_labels: bool
    notes: list[str]
    is_applied: bool = False


@dataclass(frozen=True)
class Goal:
    measure: str
    max_lost: float | None

    @classmethod
    def checked(cls, measure: str | None, max_lost: float | None) -> "Goal":
        if measure not in (None, "f", "redundancy_f"):
            raise NmsqlError(f"--measure is f or redundancy_f, not {measure!r}.")
        if measure and max_lost is not None:
            raise NmsqlError("Give either --measure or --max-lost, not both.")
        if max_lost is not None:
            measures.check_max_lost(max_lost)
        return cls(measure or "f", max_lost)

    def best(self, counts: Counts) -> int:
        """The column of the best threshold. Of several in a row that do equally well, the middle one is the safest."""
        total = counts.pooled()
        if self.max_lost is None:
            merit = np.nan_to_num(counts.measures()[self.measure]).round(9)
        else:
            excess = np.maximum(_lost_share(counts) - self.max_lost, 0).round(9)
            merit = np.where(excess == excess.min(), -total.missed[0], -np.inf)
        lost = np.where(merit == merit.max(), total.lost[0], np.inf)
        is_best = np.append(lost == lost.min(), False)
        first = int(is_best.argmax())
        return first + (int(is_best[first:].argmin()) - 1) // 2


def _lost_share(counts: Counts) -> np.ndarray:
    """The news lost, over all items or on average over topics, whichever is worse."""
    return np.nan_to_num(1 - np.minimum(counts.measures()["recall"], counts.pooled().measures()["recall"]))


def from_labels(connection: Connection, run: Run, goal: Goal) -> Tuning:
    notes = measures.check_labels(connection, run)
    topics = Table.fetch(connection.execute("from topic_evaluation where run = ? and is_own", [run.name]))
    for kind in ("novel", "redundant"):
        if not any(topics.column(kind)):
            raise NmsqlError(f"No item is labelled {kind}. Choosing a threshold needs labels of both kinds.")
    own = run.settings.threshold
    is_dear = run.settings.history == "delivered" and not run.settings.is_paper
    thresholds = sorted({own, *(COARSE if is_dear else FINE)})
    sweeps.judge(connection, run, thresholds)
    is_single, is_lopsided = len(topics) == 1, measures.is_lopsided(topics)
    parting = {"stretches": STRETCHES if is_single else 1, "groups": FOLDS if is_lopsided else None}
    counts = Counts.of(Table.fetch(connection.execute(sql("evaluate/tuning_counts"), parting)))

    def measured(some: Counts) -> Counts:
        return some.pooled() if is_single or is_lopsided else some

    best = goal.best(measured(counts))
    if goal.max_lost is not None and (least := _lost_share(measured(counts))[best]) > goal.max_lost + 1e-9:
        raise NmsqlError(
            f"No threshold loses at most {goal.max_lost:.1%} of the news: the least is {least:.1%}. "
            "Raise --max-lost, or check the labels of the lost news that `nmsql evaluate` lists."
        )
    parts = np.arange(len(counts))
    folds = parts % FOLDS
    chosen = np.array([goal.best(measured(counts[folds != fold])) for fold in np.unique(folds)])

    def row(name: str, threshold: float | None, columns: np.ndarray) -> tuple[Any, ...]:
        at = measured(counts[parts[:, None], columns.reshape(-1, 1)])
        novel, redundant, lost, missed = (int(getattr(at, count).sum()) for count in COUNTS)
        figures = (float(value[0]) for value in at.measures().values())
        return (run.name, name, threshold, *figures, lost / novel, 1 - missed / redundant)

    rows = [
        row("current", own, np.array(thresholds.index(own))),
        row("tuned", thresholds[best], np.array(best)),
        row("held out", None, chosen[folds]),
    ]
    spread = " to ".join(f"{thresholds[end]:g}" for end in sorted({chosen.min(), chosen.max()}))
    if is_single:
        notes.append(
            f"The labels are all in one topic, so `held out` judges each of {len(counts)} stretches of it at a "
            f"threshold tuned on the others ({spread}). Another topic may do worse."
        )
    else:
        notes.append(f"`held out` judges each topic at a threshold tuned without it ({spread}).")
    if is_lopsided:
        notes.append("Most topics have only one kind of label, so these measures pool the items of all topics.")
    figures = Table(("run", "figures", "threshold", *MEASURES, "news_lost", "repeats_caught"), rows)
    if goal.max_lost is not None and (lost := figures[-1]["news_lost"]) > goal.max_lost + 1e-9:
        advice = " Lower --max-lost to be safe." if goal.max_lost else ""
        notes.append(f"Held out, {lost:.1%} of the news was lost, which is over the cap.{advice}")
    return Tuning(run.name, thresholds[best], figures, True, notes)


def by_eye(connection: Connection, run: Run, threshold: float, pairs: int) -> Tuning:
    values = {"run": run.name, "threshold": threshold, "pairs": min(pairs, 2**62)}
    notes = []
    if not run.holds_at(threshold):
        notes.append(
            f"These scores were found at threshold {run.settings.threshold:g}. "
            f"Some will change when the run is scored at {threshold:g}."
        )
    return Tuning(
        run.name, threshold, Table.fetch(connection.execute(sql("evaluate/borderline"), values)), False, notes
    )
