"""Small jobs that run all day: filtering a few rows, and adding to a large database by `ingest` and by `follow`.

python benchmarks/living.py CORPORA
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from timing import NMSQL, ingest_and_score, read_rows, report, timed, write_rows

REPEATS = 5
LONE_ITEMS = 30


def follow_milliseconds(database: Path, texts: list[str], pause: float) -> float:
    """The median time from writing a line to reading its verdict, with `pause` seconds between lines."""
    waits = []
    with subprocess.Popen([NMSQL, "follow", database], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as follower:
        for text in texts:
            time.sleep(pause)
            start = time.perf_counter()
            follower.stdin.write(json.dumps({"text": text}).encode() + b"\n")
            follower.stdin.flush()
            assert json.loads(follower.stdout.readline())["status"] == "added"
            waits.append(time.perf_counter() - start)
    # The first line waits for the program to start.
    return statistics.median(waits[1:]) * 1000


def main(corpora: Path, folder: Path) -> None:
    corpus, database = corpora / "weibo-titles.jsonl.gz", folder / "weibo.duckdb"
    rows = read_rows(corpus)
    few = write_rows(folder / "few.jsonl", rows[:100])
    seconds = statistics.median(timed([NMSQL, "filter", few]).seconds for _ in range(REPEATS))
    report("filter 100 rows from a cold process", seconds, "s", floor=1.5, goal=0.7)

    ingest_and_score(database, corpus)
    # Old titles as new rows: far outside the window, so each is scored in full.
    texts = iter(dict.fromkeys(row["text"] for row in rows))
    timings = []
    for repeat in range(REPEATS):
        added = ({"id": f"new-{repeat}-{at}", "time": rows[-1]["time"], "text": next(texts)} for at in range(100))
        file = write_rows(folder / "added.jsonl", added)
        timings.append(timed([NMSQL, "ingest", database, file], [NMSQL, "score", database]).seconds)
    report(f"ingest and score 100 more items on {len(rows):,}", statistics.median(timings), "s", floor=2)

    for name, pause in (("while it holds the file", 0.1), ("after it has let the file go", 1.0)):
        milliseconds = follow_milliseconds(database, [next(texts) for _ in range(LONE_ITEMS)], pause)
        report(f"follow answers a lone item {name}", milliseconds, "ms", floor=100, goal=25)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
