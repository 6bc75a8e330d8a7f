"""Runs: finding one, changing its settings, and forgetting the scores that a change makes wrong."""

import json
from dataclasses import dataclass, replace
from typing import Any

from nmsql.errors import NmsqlError
from nmsql.resources import data_lines, data_path
from nmsql.settings import Settings, choose
from nmsql.store.connection import Connection
from nmsql.table import Table
from nmsql.text.recipe import Recipe, libraries

DEFAULT_RUN = "default"


@dataclass(frozen=True)
class Run:
    name: str
    choices: dict[str, Any]
    # With the weights as they were when the run was made.
    settings: Settings
    segmentation: int
    recipe: Recipe
    libraries: str
    # The stored scores give the right verdicts for thresholds from the one to the other.
    lowest_threshold: float
    highest_threshold: float

    def holds_at(self, threshold: float) -> bool:
        return self.lowest_threshold <= threshold <= self.highest_threshold


def find(connection: Connection, name: str | None) -> Run:
    """The run of that name; with no name, the default run or else the only one."""
    if run := _stored(connection, name or DEFAULT_RUN):
        return run
    names = [name for (name,) in connection.execute("select run from store.runs order by run").fetchall()]
    if not names:
        raise NmsqlError("Nothing has been scored yet: run `nmsql score` on this database first.")
    if name is None and len(names) == 1:
        return find(connection, names[0])
    raise NmsqlError(f"There is no run called {name or DEFAULT_RUN!r}. Choose one with --run: {', '.join(names)}.")


def settle(connection: Connection, name: str, options: dict[str, Any]) -> tuple[Run, str | None]:
    """The run as the options leave it, stored. Also why its old scores were forgotten, if they were."""
    if not name.strip():
        raise NmsqlError("--run needs a name.")
    old = _stored(connection, name)
    choices = choose(old.choices if old else {}, options)
    settings = Settings.of(choices)
    if not settings.is_paper and settings.weights is None:
        frozen = old.settings.weights if old and "weights" not in old.choices else None
        settings = replace(settings, weights=frozen or data_path("weights.json").read_text(encoding="utf-8"))
    versions = libraries(settings.is_paper, settings.segmenter)
    if old and (old.choices, old.libraries) == (choices, versions):
        return old, None

    recipe = Recipe.of(settings, _model(connection, settings, old))
    threshold = settings.threshold
    lowest, highest = (threshold, threshold) if settings.history == "delivered" else (0.0, 1.0)
    run = Run(name, choices, settings, _segmentation(connection, recipe, versions), recipe, versions, lowest, highest)
    reason = None
    if old and old.recipe == recipe and old.libraries != versions:
        reason = f"the tokeniser has changed from {old.libraries} to {versions}"
    elif old and not (replace(old.settings, threshold=threshold) == settings and old.holds_at(threshold)):
        reason = "its settings have changed"
    if reason:
        for table in ("scores", "evidence", "sweeps", "progress"):
            connection.execute(f"delete from store.{table} where run = ?", [name])
    elif old:
        run = replace(run, highest_threshold=old.highest_threshold)
    _save(connection, run)
    return run, reason


def _stored(connection: Connection, name: str) -> Run | None:
    query = "from store.runs inner join store.segmentations using (segmentation) where run = ?"
    for row in Table.fetch(connection.execute(query, [name])):
        choices = json.loads(row["choices"])
        settings = replace(Settings.of(choices), weights=row["weights"])
        recipe = Recipe.of(settings, row["model"])
        thresholds = row["lowest_threshold"], row["highest_threshold"]
        return Run(name, choices, settings, row["segmentation"], recipe, row["libraries"], *thresholds)
    return None


def _save(connection: Connection, run: Run) -> None:
    settings = run.settings
    kept_tags, dropped_tags = settings.tags
    row = {
        "run": run.name,
        "profile": settings.profile,
        "level": settings.level,
        "history": settings.history,
        "window_size": settings.window,
        "within_seconds": settings.within,
        "threshold": settings.threshold,
        "lowest_threshold": run.lowest_threshold,
        "highest_threshold": run.highest_threshold,
        "segmentation": run.segmentation,
        "kept_tags": kept_tags,
        "dropped_tags": dropped_tags,
        "stop_words": _stop_words(settings),
        "weights": settings.weights,
        "choices": json.dumps(run.choices, ensure_ascii=False),
    }
    connection.execute("delete from store.runs where run = ?", [run.name])
    connection.execute("insert into store.runs by name select unnest($row)", {"row": row})
    for table in ("segments", "words", "segmentations"):
        connection.execute(f"delete from store.{table} where segmentation not in (select segmentation from store.runs)")


def _stop_words(settings: Settings) -> list[str]:
    words = set(settings.stopwords)
    if not settings.is_paper:
        from nmsql.text.normalise import normalise

        words = set(map(normalise, words))
    elif settings.builtin_stopwords:
        words.update(data_lines("stopwords/en.txt"))
    return sorted({word.lower() for word in words})


def _model(connection: Connection, settings: Settings, old: Run | None) -> bytes:
    """The boundary segmenter's statistics, learnt once, so that later documents never change earlier scores."""
    if settings.segmenter != "boundary":
        return b""
    if settings.dictionary:
        raise NmsqlError("The boundary segmenter learns its words from the text, and takes no --dictionary.")

    def inputs(of: Settings) -> tuple[object, ...]:
        return of.segmenter, of.is_paper, of.stopwords, of.builtin_stopwords

    if old and inputs(old.settings) == inputs(settings):
        return old.recipe.model
    from nmsql.stopwords.model import learn_model
    from nmsql.text.normalise import normalise

    stop_words = settings.stopwords or (data_lines("stopwords/zh.txt") if settings.builtin_stopwords else ())
    return learn_model(connection, stop_words, normalise=None if settings.is_paper else normalise)


def _segmentation(connection: Connection, recipe: Recipe, versions: str) -> int:
    rows = connection.execute("select recipe, libraries, segmentation from store.segmentations").fetchall()
    known = {(name, identity): number for name, identity, number in rows}
    if (recipe.name(), versions) in known:
        return known[recipe.name(), versions]
    number = max(known.values(), default=0) + 1
    values = [number, recipe.name(), versions, recipe.model]
    connection.execute("insert into store.segmentations values (?, ?, ?, ?)", values)
    return number
