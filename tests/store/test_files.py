import os
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet
import pytest
from store.living import NMSQL, column, command

from nmsql import Database, NmsqlError
from nmsql.store.connection import reading, writing


def python(code, *arguments):
    return [sys.executable, "-c", f"import duckdb, os, sys; {code}", *map(str, arguments)]


@contextmanager
def held(path):
    code = "held = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"
    with subprocess.Popen(python(code, path), stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        yield holder


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def sqlite(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("create table t (a)")


def duckdb_with_a_log(path):
    subprocess.run(python("c = duckdb.connect(sys.argv[1]); c.execute('create table t (a int)'); os._exit(0)", path))
    assert path.with_suffix(".duckdb.wal").exists()


def newer(path):
    Database(path).ingest(["Rain fell."])
    with duckdb.connect(path) as connection:
        connection.execute("update store.meta set value = '2' where key = 'format'")


def cut_short(path):
    Database(path).ingest(["Rain fell."])
    os.truncate(path, 20_000)


@pytest.mark.parametrize(
    ("name", "make", "message"),
    [
        ("a.db", sqlite, "not an nmsql database"),
        ("a.csv", lambda path: path.write_text("id,text\n1,Rain\n"), "not an nmsql database"),
        ("a.parquet", lambda path: pa.parquet.write_table(pa.table({"text": ["Rain"]}), path), "not an nmsql database"),
        ("a.duckdb", lambda path: path.touch(), "not an nmsql database"),
        ("a.duckdb", lambda path: duckdb.connect(path).close(), "not an nmsql database"),
        ("a.duckdb", duckdb_with_a_log, "not an nmsql database"),
        ("a.duckdb", newer, "format 2"),
        ("a.duckdb", cut_short, "Cannot use"),
    ],
)
def test_a_file_that_is_not_ours_to_write_is_refused_untouched(tmp_path, name, make, message):
    make(tmp_path / name)
    before, database = contents(tmp_path), Database(tmp_path / name)
    for attempt in (lambda: database.ingest(["Wind blew."]), database.topics):
        with pytest.raises(NmsqlError, match=message):
            attempt()
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", ["store.duckdb", "main.duckdb", "memory", "md:x", "it's 新闻 #1 100%.db", "[a]*.csv"])
def test_any_name_will_do(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    Database(name).ingest(["Rain fell."])
    assert Database(name).documents().column("text") == ["Rain fell."]
    assert list(contents(tmp_path)) == [name]


def test_only_loading_creates_a_file(database, tmp_path):
    for attempt in (database.topics, database.score, lambda: database.remove(run="default")):
        with pytest.raises(NmsqlError, match="does not exist"):
            attempt()
    with pytest.raises(NmsqlError, match=r"folder .* does not exist"):
        Database(tmp_path / "absent/news.duckdb").ingest(["Rain fell."])
    with pytest.raises(NmsqlError, match="part of a URL"):
        Database(tmp_path / "new?.duckdb").ingest(["Rain fell."])
    assert not contents(tmp_path)


def test_a_command_waits_for_a_bounded_time_and_then_says_who_holds_the_file(database):
    database.ingest(["Rain fell."])
    with held(database.path) as holder:
        refused = command("topics", database.path, env=os.environ | {"NMSQL_WAIT": "0.1"})
        assert refused.returncode == 1 and f"process {holder.pid}" in refused.stderr and "NMSQL_WAIT" in refused.stderr
        threading.Timer(0.2, holder.stdin.close).start()
        assert database.ingest(["Wind blew."]).added == 1


def test_processes_that_create_one_file_at_once_all_get_their_rows_in(database):
    loaders = [subprocess.Popen([*NMSQL, "ingest", database.path, "-"], stdin=subprocess.PIPE) for _ in range(3)]
    for number, loader in enumerate(loaders):
        loader.stdin.write(f"Story {number}".encode())
        loader.stdin.close()
    assert [loader.wait() for loader in loaders] == [0, 0, 0]
    assert column(database, "select position from documents order by all") == [0, 1, 2]


def test_threads_take_turns(database):
    def work(number):
        Database(database.path).ingest([f"Story {number}"])
        return len(database.documents())

    with ThreadPoolExecutor(4) as threads:
        assert max(threads.map(work, range(8))) == 8


def test_a_thread_that_is_turned_away_does_not_release_the_lock_of_another(database):
    with writing(database.path, 0, create=True):
        with pytest.raises(NmsqlError, match="another thread"):
            Database(database.path, wait=0).topics()
        intruder = subprocess.run(python("duckdb.connect(sys.argv[1])", database.path), capture_output=True, text=True)
        assert "lock" in intruder.stderr


def test_the_programs_own_duckdb_connection_counts_as_a_holder(database):
    database.ingest(["Rain fell."])
    with duckdb.connect(database.path), pytest.raises(NmsqlError, match="connection of this program"):
        Database(database.path, wait=0).ingest(["Wind blew."])


@pytest.mark.parametrize(
    "statement",
    [
        "delete from store.documents",
        "copy documents to '{folder}/out.csv'",
        "attach '{folder}/other.duckdb'",
        "export database '{folder}/dump'",
        "set enable_external_access = true",
    ],
)
def test_a_reading_connection_writes_nothing(database, tmp_path, statement):
    database.ingest(["Rain fell."])
    before = contents(tmp_path)
    with pytest.raises(duckdb.Error), reading(database.path, 0) as connection:
        connection.execute(statement.format(folder=tmp_path))
    assert contents(tmp_path) == before


def test_times_do_not_depend_on_the_machines_zone(database):
    database.ingest([{"text": "Rain fell.", "time": "2025-03-01T08:00+08:00"}])
    query = "select epoch(time::timestamptz)::bigint as seconds from documents"
    printed = command("query", database.path, query, "--format", "csv", env=os.environ | {"TZ": "America/Lima"})
    assert printed.stdout.split()[-1] == "1740787200"


def test_views_of_another_release_are_replaced_by_the_next_write(database):
    database.ingest(["Rain fell."])
    with duckdb.connect(database.path) as connection:
        connection.execute("drop view topics; update store.meta set value = 'other' where key = 'views'")
    database.ingest([])
    assert database.topics().column("documents") == [1]


@pytest.mark.parametrize(
    ("name", "value"), [("NMSQL_WAIT", "soon"), ("NMSQL_MEMORY", "plenty"), ("NMSQL_MEMORY", "9KB")]
)
def test_an_unusable_setting_is_named(tmp_path, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(NmsqlError, match=name):
        Database(tmp_path / "news.duckdb").ingest(["Rain fell."])


def test_a_path_that_is_not_utf_8_is_refused(tmp_path):
    with pytest.raises(NmsqlError, match="only paths in UTF-8"):
        Database(tmp_path / "\udcd0\udcc2.duckdb").ingest(["Rain fell."])
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", [["score"], ["explain", "a"], ["evaluate"]])
def test_output_to_a_full_disk_is_explained(database, arguments):
    database.ingest([{"id": "a", "text": "Rain fell.", "novel": 1}])
    database.score()
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run(
            [*NMSQL, arguments[0], database.path, *arguments[1:]], stdout=full, stderr=subprocess.PIPE
        )
    assert (done.returncode, done.stderr) == (1, b"Error: The output could not be written: No space left on device.\n")
