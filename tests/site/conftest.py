"""Real sites: `nmsql serve` as a process, and published folders under a Datasette in this one."""

import asyncio
import os
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest
from datasette.app import Datasette

from nmsql import Database
from nmsql.resources import data_lines, data_path

STORM = "台风今晨在湛江沿海登陆。全市中小学停课一天。"
BID = "Harvest Foods has offered {} crowns a share for the dairy."
COLUMNS = ("id", "topic", "time", "source", "title", "text", "novel")
NEWS = [
    ("a", "台风", "2025-03-01", "甲报", "登陆", STORM, 1),
    ("b", "台风", "2025-03-02", "乙报", "转载", STORM, 0),
    ("c", "台风", "2025-03-03", "丙报", "港口受损", f"{STORM}港口损失约3亿元。", 1),
    # Labelled against the plain facts, to give each kind of mistake.
    ("d", "台风", "2025-03-04", "乙报", "再转载", STORM, 1),
    ("e", "台风", "2025-03-05", "甲报", "天气", "颱風遠離，電視台，風景區開放。", 0),
    ("bid", "Dairy", "2025-03-06 09:30", "Wire", "First bid", BID.format(42), 1),
    ("copy", "Dairy", "2025-03-07", "Post", "Bid reported", BID.format(42), 0),
    ("raise", "Dairy", "2025-03-08", "Wire", "Second bid", BID.format(48), 1),
    ("boats", "Dairy", "2025-03-09", "Post", "Milk stranded", "Ferries stopped running overnight.", 1),
]


@contextmanager
def _serving(path, cache, *options):
    command = [sys.executable, "-m", "nmsql", "serve", path, "--port", "0", *options]
    environment = os.environ | {"XDG_CACHE_HOME": str(cache)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            address = server.stdout.readline().split()[2]
            with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
                yield client
        finally:
            server.terminate()


class Folder:
    """A published folder, as plain Datasette serves it."""

    def __init__(self, folder, **options):
        self.datasette = Datasette(config_dir=folder, **options)

    def get(self, path, params=None):
        return asyncio.run(self.datasette.client.get(path, params=params))


@pytest.fixture
def serving(tmp_path):
    return lambda database: _serving(database.path, tmp_path / "cache")


@pytest.fixture(scope="session")
def published():
    def publish(database, **options):
        return Folder(database.publish(database.path.with_name("site")).parent, **options)

    return publish


@pytest.fixture(scope="session")
def news(tmp_path_factory):
    database = Database(tmp_path_factory.mktemp("news") / "news.duckdb")
    database.ingest(dict(zip(COLUMNS, row, strict=True), url=f"https://example.invalid/{row[0]}") for row in NEWS)
    database.score()
    database.score("sentences", level="sentence")
    database.score("paper", profile="paper", threshold=0.05)
    database.experiment()
    database.stopwords_evaluate(data_path("demo/gold-zh.txt"), {"shipped": data_lines("stopwords/zh.txt")})
    return database


@pytest.fixture(scope="session")
def site(news):
    with _serving(news.path, news.path.with_name("cache")) as client:
        yield client
