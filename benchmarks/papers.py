"""The figures of docs/papers.md, and what a sweep under `delivered` history costs.

    python benchmarks/papers.py DATA [figures] [sweep]

DATA holds labelled/{zh,en}.jsonl, pairs/{stsb-zh,stsb-en,mrpc-en}.jsonl, stoplists/*.txt
and corpora/cctv-sentences.jsonl.gz.
"""

import argparse
import shutil
import tempfile
from pathlib import Path

from timing import NMSQL, read_rows, report, timed, write_rows

from nmsql import Database
from nmsql.evaluate.experiment import Experiment
from nmsql.evaluate.report import difference
from nmsql.table import Table
from nmsql.write.printing import print_table

LONG_TOPIC = 20_000


def figures(data: Path, work: Path) -> None:
    labelled = Database(work / "labelled.duckdb")
    labelled.ingest(data / "labelled/zh.jsonl", data / "labelled/en.jsonl", group="document")
    show("Labelled news", labelled.experiment(stopwords=sorted(data.glob("stoplists/*.txt"))))
    for title, names in (("STS Benchmark", ["stsb-zh", "stsb-en"]), ("MRPC", ["mrpc-en"])):
        pairs = Database(work / f"{names[0]}.duckdb")
        for name in names:
            # The two languages number their pairs alike, and must not share a topic.
            pairs.ingest([row | {"topic": f"{name} {row['topic']}"} for row in read_rows(data / f"pairs/{name}.jsonl")])
        # A row gets one verdict, even where it holds two sentences.
        show(title, pairs.experiment(level="document"))


def show(title: str, result: Experiment) -> None:
    print(f"\n{title}", *result.notes, sep="\n", flush=True)
    columns = ("level", "language", "method", "topics", "labelled", "redundant")
    columns += ("baseline_f", "best_f", "best_redundancy_f", "average_precision")
    print_table(Table(columns, [tuple(row[name] for name in columns) for row in result.summary]))
    columns = ("level", "first", "second", "measure", "finding")
    rows = [(*(row[name] for name in columns), difference(row)) for row in result.comparisons]
    print_table(Table((*columns, "difference"), rows))


def sweep(data: Path, work: Path) -> None:
    """`evaluate` on the sentence grid, against `score` at one threshold. Both are whole processes."""
    rows = read_rows(data / "corpora/cctv-sentences.jsonl.gz")[:LONG_TOPIC]
    # A sweep costs the same whatever the labels say.
    long_topic = write_rows(work / "long.jsonl", ({"text": row["text"], "novel": 1} for row in rows))
    for name, source in (("labelled zh", data / "labelled/zh.jsonl"), (f"{LONG_TOPIC:,} in one topic", long_topic)):
        loaded, database = work / "loaded.duckdb", work / "sweep.duckdb"
        loaded.unlink(missing_ok=True)
        timed([NMSQL, "ingest", loaded, source])
        for profile in ("paper", "default"):
            score = [NMSQL, "score", database, "--profile", profile, "--level", "sentence", "--history", "delivered"]
            shutil.copy(loaded, database)
            one, ten = timed(score).seconds, timed([NMSQL, "evaluate", database]).seconds
            report(f"{name}, {profile}: one run", one, "s")
            report(f"{name}, {profile}: ten thresholds", ten / one, "runs", floor=4)


def main() -> None:
    parts = {"figures": figures, "sweep": sweep}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", metavar="PART", help="figures or sweep; by default both")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"there is no part called {unknown.pop()}")
    with tempfile.TemporaryDirectory() as work:
        for name in arguments.parts or parts:
            parts[name](arguments.data, Path(work))


if __name__ == "__main__":
    main()
