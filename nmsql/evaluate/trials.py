"""The methods that an experiment tries, and what one of them scores on one corpus at one level."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from nmsql.evaluate import sweeps
from nmsql.evaluate.bootstrap import Sample
from nmsql.evaluate.counts import Counts
from nmsql.evaluate.measures import is_lopsided
from nmsql.resources import sql
from nmsql.score import runs
from nmsql.store.connection import Connection
from nmsql.table import Table
from nmsql.text.normalise import has_han

PAPER, RULE1, DEFAULT, NO_LIST, LIST = "paper", "paper-rule1", "default", "no-list", "list-"


@dataclass(frozen=True)
class Trial:
    level: str
    language: str
    method: str
    summary: dict[str, Any]
    curve: Table
    topics: Table
    items: Table
    sample: Sample


def methods(language: str, lists: Mapping[str, list[str]]) -> dict[str, dict[str, Any]]:
    """Each method's options for `score`. A stop list takes the place of the paper's filter, in the languages it has."""
    profiles = (PAPER, RULE1, DEFAULT) if language == "zh" else (PAPER, DEFAULT)
    found: dict[str, dict[str, Any]] = {profile: {"profile": profile} for profile in profiles}
    speaks = has_han if language == "zh" else re.compile("[A-Za-z]+").fullmatch
    unfiltered = {"profile": PAPER, "pos": "all", "builtin_stopwords": False}
    for name, words in lists.items():
        # Chinese lists hold a few stray Latin words.
        if 20 * len(list(filter(speaks, words))) > len(words):
            found |= {NO_LIST: unfiltered, LIST + name: unfiltered | {"stopwords": words}}
    return found


def measure(connection: Connection, name: str, language: str, method: str, order: list[str]) -> Trial | None:
    """Sweep a scored run over the paper's grid. `order` lists the topics as the bootstrap is to number them."""
    run = runs.find(connection, name)
    level = run.settings.level
    items = Table.fetch(connection.execute(sql("evaluate/ranking"), {"run": name}))
    if not items:
        return None
    # The grid for documents stops at 0.65 to suit the paper's cosine. The default score uses the whole range.
    grid = sweeps.grid(connection, level if run.settings.is_paper else "sentence")
    sweeps.store(connection, run, grid)
    curve = Table.fetch(connection.execute("select * exclude (run) from evaluation where run = ?", [name]))
    topics = Table.fetch(connection.execute("select * exclude (run) from topic_evaluation where run = ?", [name]))
    summary = Table.fetch(connection.execute(sql("evaluate/summary"), {"run": name, "thresholds": grid}))[0]
    if is_lopsided(topics):
        summary |= {column: None for column in summary if column.startswith(("best_", "baseline_"))}

    labelled = set(items.column("topic"))
    number = {topic: at for at, topic in enumerate(topic for topic in order if topic in labelled)}
    rows = sorted((row for row in topics.rows if row[1] in grid), key=lambda row: (number[row[0]], row[1]))
    sample = Sample(
        Counts.of(Table(topics.columns, rows)),
        np.array([number[topic] for topic in items.column("topic")]),
        np.array(items.column("score")),
        ~np.array(items.column("label")),
    )
    return Trial(level, language, method, summary, curve, topics, items, sample)
