"""Publishing a folder, and following a database that changes."""

import json
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import feedparser
import httpx
import pytest

from nmsql import Database, NmsqlError
from nmsql.site import copying
from nmsql.store.connection import writing

PATIENCE_SECONDS = 120


@pytest.fixture
def small(database):
    database.ingest([{"id": "strike", "time": "2025-03-02", "text": "港口罢工结束"}])
    database.score(profile="paper")
    return database


def ids(site):
    return [row["id"] for row in site.get("/news/novelty.json?_shape=array").json()]


def feed_ids(site):
    return [entry.id for entry in feedparser.parse(site.get("/news/-/feed.atom").content).entries]


def test_the_site_follows_the_database_and_a_restart_publishes_nothing(small, serving, tmp_path):
    def snapshots():
        return {file: file.stat().st_mtime_ns for file in (tmp_path / "cache").rglob("*.db")}

    with serving(small) as site:
        [entry] = feed_ids(site)
        # The site is not holding the file, so a writer that will not wait at all gets it.
        Database(small.path, wait=0).ingest([{"id": "late", "time": "2025-03-01", "text": "Bridge reopens"}])
        small.score()
        deadline = time.monotonic() + PATIENCE_SECONDS
        while ids(site) != ["late", "strike"] or len(snapshots()) > 1:
            assert time.monotonic() < deadline
            time.sleep(0.1)
        assert feed_ids(site)[0] == entry
    before = snapshots()
    small.query("from novelty")
    with serving(small) as site:
        assert ids(site) == ["late", "strike"]
    assert snapshots() == before


def test_a_writer_is_never_kept_out_while_the_snapshot_is_written(small, tmp_path):
    written = []

    def progress(*_):
        written.append(Database(small.path, wait=0).ingest([f"Arrival {len(written)}"]))

    Database(small.path, progress=progress).publish(tmp_path / "site")
    assert len(small.query("from documents")) == 1 + len(written) > 1


def test_a_copy_taken_in_turns_starts_again_when_a_writer_comes_between(small, tmp_path, monkeypatch):
    arrivals = [["Bridge reopens"]]
    monkeypatch.setattr(copying, "TURN_SECONDS", 0)
    monkeypatch.setattr(copying, "BLOCK_BYTES", small.path.stat().st_size // 3)
    monkeypatch.setattr(copying.time, "sleep", lambda _: arrivals and small.ingest(arrivals.pop()))
    assert copying.copy(small.path, tmp_path / "copy.duckdb", wait=0) == copying.stamp(small.path)
    assert len(Database(tmp_path / "copy.duckdb").query("from documents")) == 2


def test_plain_datasette_serves_a_published_folder_and_follows_it(small, tmp_path):
    small.publish(tmp_path / "site")
    command = [sys.executable, "-m", "datasette", tmp_path / "site", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = next(found[0] for line in server.stderr if (found := re.search(r"http://127\S+", line)))
            with httpx.Client(base_url=address, trust_env=False, timeout=PATIENCE_SECONDS) as site:
                assert "What is new" in site.get("/").text
                assert site.get("/news/novelty.json?_search=罢工").json()["rows"]
                small.ingest([{"id": "more", "text": "Bridge reopens"}])
                small.score()
                small.publish(tmp_path / "site")
                assert ids(site) == ["strike", "more"]
        finally:
            server.terminate()


def test_publishing_again_keeps_what_the_owner_added(small, published, tmp_path):
    file = small.publish(tmp_path / "site").with_name("metadata.json")
    file.write_text(json.dumps(json.loads(file.read_text()) | {"allow": {"id": "owner"}}))
    site = published(small)
    assert [site.get(path).status_code for path in ("/", "/news/-/feed.atom", "/news/novelty")] == [403] * 3


@pytest.mark.parametrize("name", ["news.db", "metadata.json", "metadata.yml"])
def test_publishing_replaces_no_file_of_somebody_elses(small, tmp_path, name):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / name).write_text("{}")
    with pytest.raises(NmsqlError, match="in the way"):
        small.publish(tmp_path / "site")
    assert {file.name: file.read_text() for file in (tmp_path / "site").iterdir()} == {name: "{}"}


def test_a_failed_publication_leaves_nothing(small, tmp_path):
    with pytest.raises(NmsqlError, match="does not exist"):
        Database(tmp_path / "none.duckdb").publish(tmp_path / "site")
    with writing(small.path, 0), pytest.raises(NmsqlError, match="in use"):
        Database(small.path, wait=0).publish(tmp_path / "site")
    assert not (tmp_path / "site").exists()


def test_another_database_in_the_same_datasette_is_left_alone(small, published, tmp_path):
    (tmp_path / "site").mkdir()
    with closing(sqlite3.connect(tmp_path / "site" / "other.db")) as other:
        other.execute("create table sums as select '=1+1' as sum")
    site = published(small)
    assert site.get("/other/sums.csv").text == "rowid,sum\r\n1,=1+1\r\n"
    assert "港口罢工结束" in site.get("/news/-/news").text
