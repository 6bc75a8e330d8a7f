"""Timing whole processes, for the benchmarks beside this file."""

import gzip
import json
import os
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

NMSQL = shutil.which("nmsql", path=Path(sys.executable).parent) or "nmsql"
PEERS = Path(__file__).parent / "peers"
# File stem and language.
CORPORA = {
    "cctv-documents": "zh",
    "cctv-sentences": "zh",
    "weibo-titles": "zh",
    "reuters-documents": "en",
    "reuters-sentences": "en",
}


@dataclass(frozen=True, order=True)
class Timed:
    seconds: float
    # The largest process's peak.
    megabytes: float
    output: str


def timed(*commands: list) -> Timed:
    """Run the commands one after another."""
    start, peak, output = time.perf_counter(), 0, ""
    for command in commands:
        with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
            output = process.stdout.read().decode()
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise SystemExit(f"{' '.join(map(str, command))} failed:\n{output}")
        peak = max(peak, usage.ru_maxrss / 1024)
    return Timed(time.perf_counter() - start, peak, output)


def ingest_and_score(database: Path, corpus: Path, options: str = "", *, one_topic: bool = True) -> Timed:
    database.unlink(missing_ok=True)
    ingest = [NMSQL, "ingest", database, corpus, *(["--topic", ""] if one_topic else [])]
    return timed(ingest, [NMSQL, "score", database, *options.split()])


def read_rows(path: Path) -> list[dict]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def write_rows(path: Path, rows) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    return path


def report(name: str, figure: float, unit: str, *, floor: float | None = None, goal: float | None = None) -> None:
    """Print a figure beside its targets. Speed-ups (`x`) should be above theirs, and all else below."""
    sign = 1 if unit == "x" else -1
    targets = [
        f"{kind} {target:g}: {'met' if sign * figure >= sign * target else 'MISSED'}"
        for kind, target in (("floor", floor), ("goal", goal))
        if target is not None
    ]
    print(f"{name:<58}{figure:>9.2f} {unit:<6}{', '.join(targets)}", flush=True)
