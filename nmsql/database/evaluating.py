"""Measuring runs against labels, and fitting them to labels."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from nmsql.database.scoring import Scoring
from nmsql.errors import NmsqlError
from nmsql.settings import CHOICES, checked_threshold

if TYPE_CHECKING:
    from nmsql.evaluate.corpus import Corpus
    from nmsql.evaluate.experiment import Experiment
    from nmsql.evaluate.measures import Evaluation
    from nmsql.evaluate.trials import Trial
    from nmsql.evaluate.tune import Tuning
    from nmsql.stopwords.files import Lists

MAX_LOST = 0.05


class Evaluating(Scoring):
    def evaluate(
        self, run: str | None = None, *, thresholds: float | Iterable[float] | None = None, mistakes: int = 3
    ) -> "Evaluation":
        """Measure a run against the labels, by default at its own threshold and on the paper's grid.

        The `evaluation` view then has those thresholds too. `mistakes` is how many of each kind to return.
        """
        from nmsql.evaluate import measures, sweeps
        from nmsql.score import runs

        _check_count("mistakes", mistakes)
        if thresholds is not None:
            thresholds = sweeps.checked(thresholds if isinstance(thresholds, Iterable) else [thresholds])
        run, notes = self._caught_up(run)
        # Most calls find all that they need, and so neither wait for readers nor change the file.
        with self._reading() as connection:
            found = runs.find(connection, run)
            notes += measures.check_labels(connection, found)
            wanted = thresholds or [found.settings.threshold, *sweeps.grid(connection, found.settings.level)]
            if not sweeps.missing(connection, found, wanted):
                return measures.read(connection, found, wanted, mistakes, notes)
        self.progress("Sweeping", 0, None)
        with self._writing() as connection:
            found = runs.find(connection, run)
            sweeps.store(connection, found, sorted(set(wanted)))
            return measures.read(connection, found, wanted, mistakes, notes)

    def tune(
        self,
        run: str | None = None,
        *,
        measure: str | None = None,
        max_lost: float | None = None,
        threshold: float | None = None,
        pairs: int = 5,
        apply: bool = False,
    ) -> "Tuning":
        """Find the threshold with the best `measure`, or that catches most repeats and loses at most `max_lost`.

        With no labels, or given a `threshold`, return the pairs on each side of it instead. `apply` stores it.
        """
        from nmsql.evaluate import measures, tune
        from nmsql.score import runs

        _check_count("pairs", pairs)
        goal, has_goal = tune.Goal.checked(measure, max_lost), measure is not None or max_lost is not None
        if threshold is not None and has_goal:
            raise NmsqlError("--threshold names a threshold, and --measure and --max-lost look for one. Give one.")
        run, notes = self._caught_up(run)
        with self._reading() as connection:
            found = runs.find(connection, run)
            if threshold is not None:
                tuning = tune.by_eye(connection, found, checked_threshold(threshold), pairs)
            elif has_goal or not (reason := measures.why_unlabelled(connection, found)):
                self.progress("Sweeping", 0, None)
                tuning = tune.from_labels(connection, found, goal)
            elif apply:
                raise NmsqlError(f"{reason} Or name the threshold to store with --threshold.")
            else:
                notes.append(reason)
                tuning = tune.by_eye(connection, found, found.settings.threshold, pairs)
        if apply:
            self.score(run, threshold=tuning.threshold)
        return replace(tuning, notes=notes + tuning.notes, is_applied=apply)

    def fit(self, run: str | None = None, *, max_lost: float = MAX_LOST) -> dict[str, float]:
        """Weights for `score(weights=...)` from a run's labels, such that threshold 0.5 loses at most `max_lost`."""
        from nmsql.evaluate import fit
        from nmsql.score import runs

        with self._reading() as connection:
            return fit.weights(fit.examples(connection, runs.find(connection, run)), max_lost)

    def experiment(
        self,
        out: str | os.PathLike[str] | None = None,
        *,
        stopwords: "Lists" = (),
        level: str | None = None,
        seed: int = 0,
    ) -> "Experiment":
        """Compare the paper's methods, the default profile and any stop lists on the labelled topics.

        The results replace those in the `experiment_` views, and go with figures and TREC runs into the folder `out`.
        The methods are scored in a copy, so the database's own runs stay as they are.
        """
        from nmsql.evaluate import corpus, experiment, exports, measures
        from nmsql.stopwords.files import read_lists

        _check_count("seed", seed)
        if level not in (None, *CHOICES["level"]):
            raise NmsqlError(f"--level is document or sentence, not {level!r}.")
        lists = read_lists(stopwords)
        with self._reading() as connection:
            corpora = corpus.read(connection)
        if not corpora:
            raise NmsqlError(measures.NO_LABELS)
        folder = None if out is None else Path(out).expanduser()
        if folder:
            exports.save(folder, {})  # A folder that cannot be written is found before the work, not after it.
        orders, is_parallel = corpus.aligned(corpora)
        trials = [trial for each in zip(corpora, orders, strict=True) for trial in self._trials(*each, lists, level)]
        if not trials:
            raise NmsqlError(f"No {level or 'item'} has a label of its own." + " Leave out --level." * bool(level))
        result = experiment.conclude(sorted(trials, key=lambda trial: trial.level), lists, is_parallel, seed)
        if folder:
            result = replace(result, files=exports.save(folder, exports.contents(result, trials)))
        with self._writing() as connection:
            result.store(connection)
        return result

    def _trials(
        self, corpus: "Corpus", order: list[str], lists: dict[str, list[str]], only: str | None
    ) -> list["Trial"]:
        from nmsql.evaluate import trials
        from nmsql.evaluate.corpus import LANGUAGES

        methods = trials.methods(corpus.language, lists)
        todo = [(level, method) for level in corpus.levels() if only in (None, level) for method in methods]
        task, found = f"Trying methods on {LANGUAGES[corpus.language]}", []
        with corpus.copied() as connection:
            for done, (level, method) in enumerate(todo):
                self.progress(task, done, len(todo))
                run = self._on(connection).score(f"{level} {method}", level=level, **methods[method]).run
                found.append(trials.measure(connection, run, corpus.language, method, order))
        self.progress(task, len(todo), len(todo))
        return [trial for trial in found if trial]

    def _caught_up(self, name: str | None) -> tuple[str, list[str]]:
        """The run's name, once it has scored every document, and a note if that took any work."""
        from nmsql.score import runs

        with self._reading() as connection:
            name = runs.find(connection, name).name
            if not connection.execute("from store.backlog where run = ? limit 1", [name]).fetchall():
                return name, []
        return name, [f"Run {name} was behind, and has been brought up to date: {self.score(name).scored:,} scored."]


def _check_count(option: str, value: int) -> None:
    if not isinstance(value, int) or value < 0:
        raise NmsqlError(f"--{option} is a whole number, 0 or more, not {value!r}.")
