"""Scoring runs."""

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from nmsql.database.base import Base
from nmsql.errors import NmsqlError
from nmsql.resources import data_path
from nmsql.settings import Settings, Window
from nmsql.table import Table

# A file with an entry to a line, several such files as paths, or the entries themselves as strings in a list.
WordList = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


@dataclass(frozen=True)
class ScoreReport:
    run: str
    settings: Settings
    # The items that this call scored, and how many of those are novel.
    scored: int
    novel: int
    # Why the run's earlier scores were thrown away, if they were.
    restarted_because: str | None


class Scoring(Base):
    def score(
        self,
        run: str | None = None,
        *,
        profile: str | None = None,
        level: str | None = None,
        history: str | None = None,
        window: Window | None = None,
        within: str | timedelta | None = None,
        threshold: float | None = None,
        pos: str | list[str] | None = None,
        segmenter: str | None = None,
        dictionary: WordList | None = None,
        stopwords: WordList | None = None,
        builtin_stopwords: bool | None = None,
        weights: str | os.PathLike[str] | dict[str, float] | None = None,
        scheduler: str | None = None,
    ) -> ScoreReport:
        """Score what a run has not scored yet. Options left out keep the run's stored settings."""
        from nmsql.score import engine, runs, workers

        options = {
            "profile": profile,
            "level": level,
            "history": history,
            "window": window,
            "within": within,
            "threshold": threshold,
            "pos": pos,
            "segmenter": segmenter,
            "dictionary": _entries(dictionary, is_stop_list=False),
            "stopwords": _entries(stopwords, is_stop_list=True),
            "builtin_stopwords": builtin_stopwords,
            "weights": _weights(weights),
        }
        with workers.started(scheduler) as pool, self._writing() as connection:
            settled, reason = runs.settle(connection, runs.DEFAULT_RUN if run is None else run, options)
            scored, novel = engine.catch_up(connection, settled, pool, self.progress)
        return ScoreReport(settled.name, settled.settings, scored, novel, reason)

    def runs(self) -> Table:
        """The runs, with their settings and how much each has scored."""
        with self._reading() as connection:
            return Table.fetch(connection.execute("from runs order by run"))


def _entries(given: WordList | None, is_stop_list: bool) -> list[str] | None:
    if given is None:
        return None
    from nmsql.read import read_text
    from nmsql.stopwords.files import read_list

    entries: list[str] = []
    for source in [Path(given)] if isinstance(given, str | os.PathLike) else given:
        if isinstance(source, str):
            entries.append(source)
        else:
            entries += read_list(source) if is_stop_list else read_text(Path(source)).splitlines()
    return list(dict.fromkeys(entry.strip() for entry in entries if entry.strip() and not entry.startswith("# ")))


def _weights(given: str | os.PathLike[str] | dict[str, float] | None) -> str | None:
    if given is None:
        return None
    from nmsql.read import read_text

    names = json.loads(data_path("weights.json").read_text(encoding="utf-8")).keys()
    try:
        weights = given if isinstance(given, dict) else json.loads(read_text(Path(given)))
        if weights.keys() == names:
            return json.dumps({name: float(weights[name]) for name in names}, allow_nan=False)
    except (ValueError, TypeError, AttributeError):
        pass
    raise NmsqlError(f"--weights takes a JSON file as `nmsql fit` writes it, with a number for {', '.join(names)}.")
