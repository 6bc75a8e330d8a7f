"""An experiment's tables: the trials side by side, and which of their differences are more than noise."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from nmsql.evaluate import bootstrap
from nmsql.evaluate.corpus import LANGUAGES
from nmsql.evaluate.measures import LOPSIDED, is_lopsided
from nmsql.evaluate.trials import DEFAULT, LIST, NO_LIST, PAPER, RULE1, Trial
from nmsql.store.connection import Connection
from nmsql.table import Table

KEYS = ("level", "language", "method")
COMPARISON = ("level", "first", "second", "measure", "first_value", "second_value", "difference")
INTERVAL = ("low", "high", "is_paired", "finding")


@dataclass(frozen=True)
class Experiment:
    """The rows of the views `experiment_summary`, `experiment_curves` and `experiment_comparisons`."""

    summary: Table
    curves: Table
    comparisons: Table
    notes: list[str]
    files: list[Path]

    def tables(self) -> dict[str, Table]:
        return {"summary": self.summary, "curves": self.curves, "comparisons": self.comparisons}

    def store(self, connection: Connection) -> None:
        """Replace the database's last experiment."""
        for name, table in self.tables().items():
            connection.execute(f"delete from store.experiment_{name}")
            connection.register("results", pa.table({column: table.column(column) for column in table.columns}))
            connection.execute(f"insert into store.experiment_{name} by name from results")
            connection.unregister("results")


def conclude(trials: list[Trial], lists: Iterable[str], is_parallel: bool, seed: int) -> Experiment:
    tried = {trial.method for trial in trials}
    notes = [
        f"List {name} was not tried: its words are not in the topics' language."
        for name in lists
        if LIST + name not in tried
    ]
    if len({trial.language for trial in trials}) == 1:
        notes.append(f"All labelled topics are {LANGUAGES[trials[0].language]}, so languages are not compared.")
    elif is_parallel:
        notes.append("The Chinese and English topics have the same labels, so they are paired as translations.")
    else:
        notes.append(
            "The Chinese and English topics are not parallel, so their comparison is unpaired, "
            "and measures the two sets of texts as much as the two languages."
        )
    if any(is_lopsided(trial.topics) for trial in trials):
        notes.append(LOPSIDED)
    return Experiment(
        stacked(trials, lambda trial: Table(tuple(trial.summary), [tuple(trial.summary.values())])),
        stacked(trials, lambda trial: trial.curve),
        Table((*COMPARISON, *INTERVAL), list(_comparisons(trials, is_parallel, seed))),
        notes,
        [],
    )


def stacked(trials: list[Trial], table: Callable[[Trial], Table]) -> Table:
    rows = [(trial.level, trial.language, trial.method, *row) for trial in trials for row in table(trial).rows]
    return Table((*KEYS, *table(trials[0]).columns), rows)


def _rivals(trials: list[Trial]) -> Iterator[tuple[int, int]]:
    """The trials to compare, by their places in the list."""
    places = {(trial.level, trial.language, trial.method): at for at, trial in enumerate(trials)}
    for (level, language, method), at in places.items():
        others: Iterable[tuple[str, str]] = {
            PAPER: [(language, RULE1), (language, NO_LIST), ("en", PAPER)],
            DEFAULT: [(language, PAPER), ("en", DEFAULT)],
        }.get(method, [(language, NO_LIST)] if method.startswith(LIST) else [])
        yield from ((at, rival) for other in others if (rival := places.get((level, *other), at)) != at)


def _comparisons(trials: list[Trial], is_parallel: bool, seed: int) -> Iterator[tuple[Any, ...]]:
    @cache
    def resampled(at: int, draw: int) -> np.ndarray:
        return trials[at].sample.resampled([seed, draw])

    for one, other in _rivals(trials):
        first, second = trials[one], trials[other]
        sizes = {len(first.sample.counts), len(second.sample.counts)}
        is_paired = len(sizes) == 1 and (is_parallel or first.language == second.language)
        names = [f"{trial.language} {trial.method}" for trial in (first, second)]
        for column, measure in enumerate(bootstrap.STATISTICS):
            values = first.summary[measure], second.summary[measure]
            if None in values:
                continue
            bounds: tuple[float | None, float | None] = (None, None)
            finding = "too few topics"
            if min(sizes) >= bootstrap.FEWEST_TOPICS:
                draws = resampled(one, 0)[:, column], resampled(other, int(not is_paired))[:, column]
                bounds = low, high = bootstrap.interval(*draws)
                finding = "higher" if low > 1e-9 else "lower" if high < -1e-9 else "within noise"
            yield (first.level, *names, measure, *values, values[0] - values[1], *bounds, is_paired, finding)
