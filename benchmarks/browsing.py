"""How quickly the site publishes, restarts and answers on the 833,895 Weibo titles, and follows a small database.

    python benchmarks/browsing.py CORPORA [SCORED.duckdb]

CORPORA is the folder that holds weibo-titles.jsonl.gz. Give a database that is already scored to skip that step.
"""

import fcntl
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from timing import NMSQL, ingest_and_score, report, timed, write_rows

REPEATS = 5
opener = build_opener(ProxyHandler({}))


@contextmanager
def serving(database: Path):
    """The site's address, and the seconds until it answered."""
    start = time.perf_counter()
    with subprocess.Popen([NMSQL, "serve", database, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[2]
            opener.open(address).read()
            yield address, time.perf_counter() - start
        finally:
            server.terminate()


def pages(root: str) -> dict[str, tuple[str, dict]]:
    def first(query: str) -> dict:
        return json.load(opener.open(f"{root}.json?{urlencode({'sql': query, '_shape': 'array'})}"))[0]

    busiest = first("select topic, id, date(time) as day from stories order by repeats desc limit 1")
    topic, item = {"topic": busiest["topic"]}, {"topic": busiest["topic"], "id": busiest["id"]}
    return {
        "home": ("-/news", {}),
        "topics": ("-/topics", {}),
        "timeline": ("-/topic", topic),
        "timeline, its last page": ("-/topic", topic | {"before": 30}),
        "timeline, one day": ("-/topic", topic | {"since": busiest["day"], "until": busiest["day"]}),
        "timeline, repeats": ("-/topic", topic | {"show": "repeats"}),
        "timeline, threshold 0.8": ("-/topic", topic | {"threshold": 0.8}),
        "timeline, threshold 1, which nothing passes": ("-/topic", topic | {"threshold": 1}),
        "the most repeated item": ("-/item", item),
        "its document": ("-/document", item),
        "feed": ("-/feed.atom", topic),
        "evaluation": ("-/evaluation", {}),
        "stop lists": ("-/stoplists", {}),
        "search for 台风": ("-/search", {"q": "台风"}),
        "search for 的": ("-/search", {"q": "的"}),
        "search for 中国, its last page": ("-/search", {"q": "中国", "before": 3000}),
        "Datasette: novelty": ("novelty", {}),
        "Datasette: term_item": ("term_item", {}),
        "Datasette: search for 台风": ("novelty", {"_search": "台风"}),
        "Datasette: search for 的": ("novelty", {"_search": "的"}),
    }


def milliseconds(url: str) -> float:
    start = time.perf_counter()
    opener.open(url).read()
    return 1000 * (time.perf_counter() - start)


def longest_lock(database: Path, work: Future) -> float:
    """The longest that a writer would have waited for the file while the work ran."""
    longest, free = 0.0, time.perf_counter()
    while not work.done():
        with database.open("r+b") as file, suppress(BlockingIOError, PermissionError):
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            longest, free = max(longest, time.perf_counter() - free), time.perf_counter()
        time.sleep(0.01)
    return longest


def following(work: Path) -> float:
    """The longest from a score's end until the site shows it. Each comes just after a publication: the worst time."""
    database, delays = work / "small.duckdb", []

    def add(number: int) -> None:
        rows = write_rows(work / "small.jsonl", [{"id": number, "text": f"Ferry {number} is delayed"}])
        timed([NMSQL, "ingest", database, rows], [NMSQL, "score", database])

    add(0)
    with serving(database) as (address, _):
        for number in (1, 2, 3):
            add(number)
            start = time.perf_counter()
            while not json.load(opener.open(f"{address}small/novelty.json?id={number}"))["rows"]:
                time.sleep(0.1)
            delays.append(time.perf_counter() - start)
    return max(delays)


def main(corpora: str, scored: str | None = None) -> None:
    with tempfile.TemporaryDirectory() as work:
        os.environ["XDG_CACHE_HOME"] = work
        database = Path(scored or Path(work, "weibo.duckdb"))
        if not scored:
            ingest_and_score(database, Path(corpora, "weibo-titles.jsonl.gz"))
        with ThreadPoolExecutor(1) as pool:
            publishing = pool.submit(timed, [NMSQL, "publish", database, Path(work, "site")])
            report("a writer's longest wait while it is published", longest_lock(database, publishing), "s", floor=2)
        published = publishing.result()
        report("publish", published.seconds, "s", floor=30)
        report("publish, peak memory", published.megabytes, "MB")
        report("snapshot", Path(work, "site", f"{database.stem}.db").stat().st_size / 1e6, "MB")

        with serving(database) as (_, seconds):
            report("first start", seconds, "s")
        before = {file: file.stat().st_mtime_ns for file in Path(work, "nmsql").rglob("*.db")}
        with serving(database) as (address, seconds):
            report("restart", seconds, "s")
            root = address + database.stem
            for name, (path, arguments) in pages(root).items():
                times = [milliseconds(f"{root}/{path}?{urlencode(arguments)}") for _ in range(REPEATS)]
                floor = 200 if path.startswith("-/") or "_search" in arguments else None
                report(f"{name} (first {times[0]:.0f} ms)", statistics.median(times), "ms", floor=floor)
        after = {file: file.stat().st_mtime_ns for file in Path(work, "nmsql").rglob("*.db")}
        report("snapshots published by the restart", len(after.items() - before.items()), "", floor=0)
        report("new scores appear, on a small database", following(Path(work)), "s", floor=10)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) in (2, 3) else sys.exit(__doc__)
