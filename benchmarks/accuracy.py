"""Measure the default profile beside the paper's method, and fit the shipped weights.

    python benchmarks/accuracy.py FOLDER [--write-weights]

FOLDER holds labelled/{zh,en}.jsonl, pairs/*.jsonl and corpora/. Each labelled topic is scored with weights and a bias
that were fitted without it. The first pairs of each set take part in the fit, and the figures are for the others.
"""

import argparse
import gzip
import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pyarrow.compute as pc
from sklearn.metrics import average_precision_score

from nmsql import Database
from nmsql.database.evaluating import MAX_LOST
from nmsql.evaluate import fit
from nmsql.resources import data_path
from nmsql.score import runs
from nmsql.store.connection import reading

Row = dict[str, Any]
LANGUAGES = ("zh", "en")
THRESHOLD = 0.5
FITTED_PAIRS = 300
# What the blend alone may lose of the fitted news. The guards win some of it back.
FITTED_LOST = 0.075
# Unlabelled news that fills the window first: a corpus, and a line from which it reports none of the labelled stories.
CROWDS = {"zh": ("cctv-sentences", 0), "en": ("reuters-sentences", 104_000)}
CROWD_SIZE = 1000
PAPER = {"profile": "paper", "history": "seen", "window": 1000}


def read(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def grouped(rows: list[Row], *keys: str) -> list[list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(row[key] for key in keys)].append(row)
    return list(groups.values())


def mixed(rows: list[Row], name: str) -> list[Row]:
    """One stream, with each topic spread evenly over it in its own order."""
    places = {row["id"]: (at + 0.5) / len(topic) for topic in grouped(rows, "topic") for at, row in enumerate(topic)}
    return [row | {"topic": name} for row in sorted(rows, key=lambda row: places[row["id"]])]


def crowded(rows: list[Row], folder: Path, language: str) -> list[Row]:
    corpus, start = CROWDS[language]
    with gzip.open(folder / "corpora" / f"{corpus}.jsonl.gz") as lines:
        texts = [json.loads(line)["text"] for line in islice(lines, start, start + CROWD_SIZE)]
    crowd = [{"id": f"crowd-{at}", "text": text} for at, text in enumerate(texts)]
    return [row | {"topic": f"crowded-{language}"} for row in crowd + rows]


def as_documents(rows: list[Row]) -> list[Row]:
    """A document is novel if any of its sentences is."""
    return [
        own[0] | {"text": "\n".join(row["text"] for row in own), "novel": max(row["novel"] for row in own)}
        for own in grouped(rows, "topic", "document")
    ]


@contextmanager
def scored(rows: list[Row], **settings: Any) -> Iterator[Database]:
    with TemporaryDirectory() as folder, Database(Path(folder) / "accuracy.duckdb") as database:
        database.ingest([{name: row.get(name) for name in ("id", "topic", "text", "novel")} for row in rows])
        database.score(**settings)
        yield database


def scores(rows: list[Row], **settings: Any) -> dict[tuple[str, str], float]:
    with scored(rows, **settings) as database:
        return {
            (topic, name): score for topic, name, score in database.query("select topic, id, score from novelty").rows
        }


def measures(rows: list[Row], found: dict[tuple[str, str], float], threshold: float) -> str:
    """Average precision of redundancy, and at the threshold the share of repeats caught and of news lost."""
    judged = [(row["novel"], found[row["topic"], row["id"]]) for row in rows if "novel" in row]
    precision = average_precision_score([not novel for novel, _ in judged], [-score for _, score in judged])
    repeats, news = ([score <= threshold for novel, score in judged if novel == kind] for kind in (0, 1))
    return f"{precision:.3f} | {sum(repeats) / len(repeats):.1%} | {sum(news) / len(news):.1%}"


def paper_measures(rows: list[Row]) -> str:
    """The paper's method gets the threshold that suits these very labels."""
    found = scores(rows, **PAPER)
    news = sorted(found[row["topic"], row["id"]] for row in rows if row.get("novel"))
    return measures(rows, found, news[int(MAX_LOST * len(news))] - 1e-9)


def report(name: str, rows: list[Row], found: dict[tuple[str, str], float]) -> None:
    count = sum("novel" in row for row in rows)
    print(f"| {name} | {count} | {measures(rows, found, THRESHOLD)} | {paper_measures(rows)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--write-weights", action="store_true", help="fit on all topics and write data/weights.json")
    arguments = parser.parse_args()
    labelled = {language: read(arguments.folder / "labelled" / f"{language}.jsonl") for language in LANGUAGES}
    streams = {language: mixed(rows, f"mixed-{language}") for language, rows in labelled.items()}
    crowds = {language: crowded(rows, arguments.folder, language) for language, rows in streams.items()}
    pairs = {
        path.stem: [row | {"topic": f"{path.stem}-{row['topic']}"} for row in read(path)]
        for path in sorted((arguments.folder / "pairs").glob("*.jsonl"))
    }

    # Users feed it sorted streams, unsorted ones, full windows and tiny topics, so it learns from them all.
    fitted = [*labelled.values(), *streams.values(), *crowds.values()]
    fitted += [rows[: 2 * FITTED_PAIRS] for rows in pairs.values()]
    with scored([row for rows in fitted for row in rows]) as database:
        if arguments.write_weights:
            weights = database.fit(max_lost=FITTED_LOST)
            data_path("weights.json").write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")
            return
        with reading(database.path, database.wait) as connection:
            examples = fit.examples(connection, runs.find(connection, None))

    print("| Data | Items | AP | Caught | Lost | Paper: AP | Caught | Lost |\n|---|---|---|---|---|---|---|---|")
    for language, rows in labelled.items():
        views = {
            "by topic": rows,
            "mixed": streams[language],
            "crowded": crowds[language],
            "documents": as_documents(rows),
        }
        found: dict[str, dict[tuple[str, str], float]] = {name: {} for name in views}
        for topic in grouped(rows, "topic"):
            ids = {row["id"] for row in topic}
            weights = fit.weights(examples.filter(~pc.field("id").isin(ids)), FITTED_LOST)
            for name, view in views.items():
                topics = {row["topic"] for row in view if row["id"] in ids}
                held_out = scores([row for row in view if row["topic"] in topics], weights=weights)
                found[name] |= {key: score for key, score in held_out.items() if key[1] in ids}
        for name, view in views.items():
            report(f"{language}, {name}", view, found[name])
    for name, every_row in pairs.items():
        rows = every_row[2 * FITTED_PAIRS :]
        report(name, rows, scores(rows))


if __name__ == "__main__":
    main()
