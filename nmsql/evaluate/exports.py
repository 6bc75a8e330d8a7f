"""The files that an experiment writes: its tables, its figures, and runs in TREC's formats."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from urllib.parse import quote

from nmsql.errors import NmsqlError
from nmsql.evaluate.charts import pr_chart
from nmsql.evaluate.corpus import LANGUAGES
from nmsql.evaluate.experiment import Experiment, stacked
from nmsql.evaluate.trials import PAPER, RULE1, Trial
from nmsql.write.spreadsheet import csv_bytes

RULES = {"Rule 2": ("zh", PAPER), "Rule 1": ("zh", RULE1)}
TONGUES = {"Chinese (Rule 2)": ("zh", PAPER), "English": ("en", PAPER)}
# The paper draws redundancy for documents, and novelty for sentences.
FIGURES = (
    (4, "document", "Rule 1 and Rule 2", RULES),
    (5, "sentence", "Rule 1 and Rule 2", RULES),
    (6, "document", "Chinese and English", TONGUES),
    (7, "sentence", "Chinese and English", TONGUES),
)


def save(folder: Path, files: Mapping[str, bytes]) -> list[Path]:
    try:
        (folder / "trec").mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (folder / name).write_bytes(content)
    except OSError as error:
        raise NmsqlError(f"Cannot write {error.filename or folder}: {error.strerror}. Name another --out.") from None
    return [folder / name for name in files]


def contents(experiment: Experiment, trials: list[Trial]) -> dict[str, bytes]:
    tables = experiment.tables() | {"topics": stacked(trials, lambda trial: trial.topics)}
    files = {f"{name}.csv": csv_bytes([table.columns, *table.rows]) for name, table in tables.items()}
    return files | {name: text.encode() for name, text in (*_figures(trials), *_trec(trials))}


def _figures(trials: list[Trial]) -> Iterator[tuple[str, str]]:
    found = {(trial.level, trial.language, trial.method): trial for trial in trials}
    for number, level, subject, curves in FIGURES:
        if all((level, *key) in found for key in curves.values()):
            shown = {name: found[level, *key] for name, key in curves.items()}
            yield f"figure-{number}.svg", _chart(shown, level == "document", f"{subject}, {level}s")
    for level, language in dict.fromkeys(key[:2] for key in found):
        shown = {method: trial for (*key, method), trial in found.items() if key == [level, language]}
        title = f"{LANGUAGES[language]} {level}s"
        yield f"{level}-{language}.svg", _chart(shown, False, title)
        yield f"{level}-{language}-redundancy.svg", _chart(shown, True, title)


def _chart(trials: dict[str, Trial], redundancy: bool, title: str) -> str:
    baselines = {
        name: trial.summary | {"precision": trial.summary["baseline_precision"]} for name, trial in trials.items()
    }
    return pr_chart(
        {name: trial.curve for name, trial in trials.items()}, baselines, redundancy=redundancy, title=title
    )


def _trec(trials: list[Trial]) -> Iterator[tuple[str, str]]:
    for trial in trials:
        corpus, tag = f"trec/{trial.level}-{trial.language}", _field(trial.method, r"[^\w.-]")
        items = sorted(trial.items, key=itemgetter("topic", "position"))
        items = [item | {name: _field(item[name]) for name in ("topic", "id")} for item in items]
        ranked = (
            f"{topic} Q0 {item['id']} {rank} {item['score']:.9f} {tag}\n"
            for topic, group in groupby(items, itemgetter("topic"))
            for rank, item in enumerate(sorted(group, key=itemgetter("score"), reverse=True), 1)
        )
        yield f"{corpus}-{tag}.run", "".join(ranked)
        if trial.method == PAPER:
            yield f"{corpus}.qrels", "".join(f"{item['topic']} 0 {item['id']} {item['label']:d}\n" for item in items)
        yield f"{corpus}-{tag}.new", "".join(f"{item['topic']} {item['id']}\n" for item in items if item["is_novel"])


def _field(text: str, unsafe: str = r"[\s%\x00-\x1f]") -> str:
    """TREC's files are split at white space, so that is escaped as in a URL. An empty field is a lone %."""
    return re.sub(unsafe, lambda match: quote(match[0], safe=""), text) or "%"
