"""Accuracy next to speed, for nmsql and for the tools that people use today.

    python benchmarks/tools.py FOLDER

FOLDER holds corpora/ and labelled/, as docs/performance.md describes. Needs the `benchmarks` extra.
"""

import sys
import tempfile
from pathlib import Path

from accuracy import grouped, read, scores
from peers import everyday
from sklearn.metrics import average_precision_score
from timing import PEERS, ingest_and_score, read_rows, timed, write_rows

CORPORA = {"zh": "cctv-sentences", "en": "reuters-sentences"}
TIMED_ITEMS = 100_000
OURS = {
    "nmsql, default": {},
    "nmsql, default, no window": {"window": "all"},
    "nmsql, paper": {"profile": "paper", "window": 1000},
}


def precision(tool: str, rows: list[dict], language: str) -> float:
    """Average precision of redundancy, each topic judged apart."""
    topics = grouped(rows, "topic")
    if tool in OURS:
        found = scores(rows, **OURS[tool])
        sameness = [1 - found[row["topic"], row["id"]] for topic in topics for row in topic]
    else:
        sameness = [best for own in topics for best in everyday.TOOLS[tool]([row["text"] for row in own], language)]
    return average_precision_score([not row["novel"] for topic in topics for row in topic], sameness)


def seconds(tool: str, corpus: Path, language: str) -> float:
    if tool in OURS:
        options = " ".join(f"--{name} {value}" for name, value in OURS[tool].items())
        return ingest_and_score(corpus.with_suffix(".duckdb"), corpus, options).seconds
    return timed([sys.executable, PEERS / "everyday.py", tool, corpus, language]).seconds


def main(folder: Path, scratch: Path) -> None:
    corpora = {
        language: write_rows(scratch / f"{name}.jsonl", read_rows(folder / f"corpora/{name}.jsonl.gz")[:TIMED_ITEMS])
        for language, name in CORPORA.items()
    }
    print("| Tool | AP, zh | AP, en | Seconds, zh | Seconds, en |\n|---|---|---|---|---|")
    for tool in (*OURS, *everyday.TOOLS):
        cells = [f"{precision(tool, read(folder / f'labelled/{each}.jsonl'), each):.2f}" for each in CORPORA]
        cells += [f"{seconds(tool, corpus, language):.1f}" for language, corpus in corpora.items()]
        print(f"| {tool} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
