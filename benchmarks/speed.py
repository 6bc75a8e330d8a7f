"""Ingest + score as whole processes, beside the fastest peers.

    python benchmarks/speed.py CORPORA [window] [all] [recall] [scale] [commands] [--repeat N]

CORPORA is the folder that docs/performance.md describes. Needs the `benchmarks` extra.
"""

import argparse
import random
import re
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

from timing import CORPORA, NMSQL, PEERS, ingest_and_score, read_rows, report, timed, write_rows

from nmsql import Database
from nmsql.settings import LONGEST_WINDOW

PAPER = "--profile paper --window 1000 --threshold 0.45"
VIEWS = "novelty term_item stories story_items sentence_novelty document_novelty coverage term_evidence"


def window(corpora: Path, scratch: Path, repeat: int) -> None:
    ratios = {"paper": [], "default": []}
    for name, language in CORPORA.items():
        corpus, database = corpora / f"{name}.jsonl.gz", scratch / "window.duckdb"
        rounds = [
            (
                timed([sys.executable, PEERS / "scipy_scan.py", corpus, language, 1000, 0.45]),
                ingest_and_score(database, corpus, PAPER),
                ingest_and_score(database, corpus),
            )
            for _ in range(repeat)
        ]
        peer, paper, default = map(min, zip(*rounds, strict=True))
        novel = re.search(r"([\d,]+) novel", paper.output)[1]
        print(f"{name}: peer {peer.seconds:.2f} s ({peer.output.strip()})")
        print(f"    paper {paper.seconds:.2f} s ({novel} novel), {paper.megabytes:.0f} MB")
        print(f"    default {default.seconds:.2f} s, {default.megabytes:.0f} MB")
        print(f"    file {database.stat().st_size / 1e6:.0f} MB")
        ratios["paper"].append(peer.seconds / paper.seconds)
        ratios["default"].append(peer.seconds / default.seconds)
    report("paper against the peer, geometric mean", geometric_mean(ratios["paper"]), "x", floor=1.5, goal=2)
    report("paper against the peer, worst corpus", min(ratios["paper"]), "x", goal=1)
    report("default against the peer, geometric mean", geometric_mean(ratios["default"]), "x", floor=1, goal=1.5)


def all_history(corpora: Path, scratch: Path, repeat: int) -> None:
    database, options = scratch / "all.duckdb", "--profile paper --history seen --window all --threshold 0.2"
    for name in ("cctv-sentences", "reuters-sentences"):
        corpus = write_rows(scratch / "plain.jsonl", read_rows(corpora / f"{name}.jsonl.gz"))
        peer = min(timed([sys.executable, PEERS / "all_history.py", corpus, CORPORA[name]]) for _ in range(repeat))
        ours = min(ingest_and_score(database, corpus, options) for _ in range(repeat))
        print(f"{name}: peer {peer.seconds:.1f} s, nmsql {ours.seconds:.1f} s")
        report(f"paper with no window against the peer, {name}", peer.seconds / ours.seconds, "x", floor=2, goal=3)
    ours = ingest_and_score(database, corpora / "weibo-titles.jsonl.gz", "--window all")
    report(f"default with no window, weibo-titles ({ours.megabytes:.0f} MB)", ours.seconds, "s", floor=300, goal=60)


def recall(corpora: Path, scratch: Path, repeat: int) -> None:
    """The default profile with no window, against a window so long that it holds everything and takes no short cut."""
    for name in ("cctv-sentences", "reuters-sentences", "weibo-titles"):
        database = Database(scratch / f"recall-{name}.duckdb")
        database.ingest(corpora / f"{name}.jsonl.gz", topic="")
        database.score("cut", window="all")
        database.score("full", window=LONGEST_WINDOW)
        [(items, repeats, missed, added)] = database.query(
            """select count(*), count_if(not whole.is_novel), count_if(cut.is_novel and not whole.is_novel),
                count_if(whole.is_novel and not cut.is_novel)
            from novelty as cut inner join novelty as whole using (topic, id)
            where cut.run = 'cut' and whole.run = 'full'"""
        ).rows
        print(f"{name}: {items:,} items, {repeats:,} repeats in full; no window misses {missed:,} and adds {added:,}")


def scale(corpora: Path, scratch: Path, repeat: int) -> None:
    database, titles = scratch / "scale.duckdb", read_rows(corpora / "weibo-titles.jsonl.gz")
    chance = random.Random(0)

    def copies(count: int):
        """Each copy comes years after the last, with characters swapped, so that it has words of its own."""
        common = list("的人大中国不一是被上新年女子为出有了")
        for copy in range(count):
            swap = str.maketrans("".join(common), "".join(chance.sample(common, len(common)) if copy else common))
            for row in titles:
                time = f"{int(row['time'][:4]) + 8 * copy}{row['time'][4:]}"
                yield {"id": f"{copy}-{row['id']}", "time": time, "text": row["text"].translate(swap)}

    once = min(ingest_and_score(database, write_rows(scratch / "1.jsonl", copies(1))) for _ in range(repeat))
    tenfold = ingest_and_score(database, write_rows(scratch / "10.jsonl", copies(10)))
    print(f"weibo-titles once {once.seconds:.1f} s, ten times {tenfold.seconds:.1f} s")
    report("ten times the titles, against once", tenfold.seconds / once.seconds, "times", floor=12, goal=10)
    report("ten times the titles, peak memory", tenfold.megabytes / 1024, "GB", floor=4, goal=2)

    sentences = read_rows(corpora / "cctv-sentences.jsonl.gz")[:20_000]
    one = write_rows(scratch / "one.jsonl", sentences)
    many = write_rows(scratch / "many.jsonl", (row | {"topic": f"t{at // 2}"} for at, row in enumerate(sentences)))
    for profile, options in (("paper", PAPER), ("default", "")):
        times = [
            min(ingest_and_score(database, corpus, options, one_topic=False) for _ in range(repeat)).seconds
            for corpus in (many, one)
        ]
        report(f"10,000 topics of two against one of 20,000, {profile}", times[0] / times[1], "times", floor=1.3)


def commands(corpora: Path, scratch: Path, repeat: int) -> None:
    report("nmsql --help", min(timed([NMSQL, "--help"]) for _ in range(5)).seconds, "s", floor=0.2)
    titles = read_rows(corpora / "weibo-titles.jsonl.gz")
    for size in (1000, len(titles)):
        database = scratch / "commands.duckdb"
        ingest_and_score(database, write_rows(scratch / "titles.jsonl", titles[:size]))
        id = titles[size - 1]["id"]
        cases = {
            "score, with nothing to do": ["score"],
            "novel --limit 50": ["novel", "--limit", 50],
            "novel --format csv": ["novel", "--format", "csv"],
            "explain": ["explain", id],
            "runs": ["runs"],
            "topics": ["topics"],
        } | {f"query: one item's rows of {view}": ["query", f"from {view} where id = '{id}'"] for view in VIEWS.split()}
        for name, (command, *arguments) in cases.items():
            best = min(timed([NMSQL, command, database, *arguments]) for _ in range(repeat))
            report(f"{size:,} titles: {name}", best.seconds, "s")


PARTS = {"window": window, "all": all_history, "recall": recall, "scale": scale, "commands": commands}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; by default all")
    parser.add_argument("--repeat", type=int, default=3, help="take the best of this many")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for part in arguments.parts or PARTS:
            PARTS[part](arguments.corpora, Path(folder), arguments.repeat)
