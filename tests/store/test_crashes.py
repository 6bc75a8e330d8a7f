"""Real processes, really killed or starved. Whatever was acknowledged survives, and a rerun finishes the job."""

import json
import resource
import shutil
import signal
import subprocess
import sys

import pytest
from store.living import NMSQL, column, command, scores, stream

from nmsql import Database

ROWS = stream("crashes", 300)
SETTINGS = {"profile": "paper", "level": "sentence", "window": 20}

# The program, but sending itself a signal once a given query has run, which picks the moment without a race.
SIGNALLED = """
import os, sys
from nmsql import cli
from nmsql.store import tables

signal, name = int(sys.argv.pop(1)), sys.argv.pop(1)
real = tables.run

def run(connection, query, *values, **given):
    result = real(connection, query, *values, **given)
    if query == name:
        os.kill(os.getpid(), signal)
    return result

tables.run = run
cli.run()
"""
# The program, but killed after it has committed and before it has folded its log into the file.
KILLED_AT_CLOSE = """
import os, sys
from nmsql import cli
from nmsql.store import files

real = files._detach

def detach(connection):
    if os.path.exists(sys.argv[2] + ".wal"):
        os.kill(os.getpid(), 9)
    real(connection)

files._detach = detach
cli.run()
"""


def lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    """A scored database of every other row, so that the rest arrive late, and the scores of them all."""
    folder = tmp_path_factory.mktemp("crashes")
    for name, rows in (("half", ROWS[::2]), ("whole", ROWS)):
        Database(folder / name).ingest(rows)
        Database(folder / name).score(**SETTINGS)
    return folder / "half", scores(Database(folder / "whole"))


@pytest.fixture
def expected(prepared, database):
    shutil.copy(prepared[0], database.path)
    return prepared[1]


def finished(database):
    database.ingest(ROWS)
    database.score()
    return scores(database)


def program(code, *arguments):
    # A test runner in the background may have been told to ignore SIGINT, and its children would inherit that.
    code = f"import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n{code}"
    given = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(given, input=lines(ROWS), capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
@pytest.mark.parametrize(
    ("arguments", "query"),
    [(["ingest", "-"], "ingest/add_documents"), (["score"], "score/advance"), (["follow"], "store/renumber")],
)
def test_a_command_stopped_halfway_changes_nothing(database, expected, stop, arguments, query):
    if arguments == ["score"]:
        database.ingest(ROWS)
    before = scores(database), database.documents()
    stopped = program(SIGNALLED, int(stop), query, arguments[0], database.path, *arguments[1:])
    assert stopped.returncode == (-stop if stop == signal.SIGKILL else 1) and "Traceback" not in stopped.stderr
    assert (scores(database), database.documents()) == before
    assert finished(database) == expected


def test_a_commit_survives_a_kill_before_its_checkpoint(database, expected):
    assert program(KILLED_AT_CLOSE, "ingest", database.path, "-").returncode == -signal.SIGKILL
    assert len(database.documents()) == len(ROWS)
    assert finished(database) == expected


def test_the_log_of_a_deleted_database_does_not_haunt_the_next(database):
    program(KILLED_AT_CLOSE, "ingest", database.path, "-")
    database.path.unlink()
    database.ingest(["Rain fell."])
    assert len(database.documents()) == 1


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGTERM])
def test_every_verdict_that_follow_gave_survives_a_kill(database, expected, stop):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*NMSQL, "follow", database.path], text=True, **pipes) as follower:
        follower.stdin.write(lines(ROWS[-21::2]))
        follower.stdin.flush()
        verdict = json.loads(follower.stdout.readline())
        follower.send_signal(stop)
    assert column(database, f"select score from novelty where id = '{verdict['id']}'") == [verdict["score"]]
    assert finished(database) == expected


def capped(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@pytest.mark.parametrize("arguments", [["ingest", "-"], ["score"], ["follow"]])
def test_a_full_disk_is_reported_and_loses_nothing(database, expected, arguments):
    if arguments == ["score"]:
        database.ingest(ROWS)
    before = scores(database)
    failed = command(arguments[0], database.path, *arguments[1:], input=lines(ROWS), preexec_fn=capped(200))
    assert failed.returncode == 1 and "disk is full" in failed.stderr and "Traceback" not in failed.stderr
    assert scores(database) == before
    assert finished(database) == expected


def test_a_disk_that_fills_after_the_commit_loses_nothing(database, expected):
    # Room for the log, but not for writing it into the file.
    assert command("ingest", database.path, "-", input=lines(ROWS), preexec_fn=capped(200_000)).returncode == 0
    assert len(database.documents()) == len(ROWS)
    assert finished(database) == expected


@pytest.mark.parametrize("size", [100, 20_000, 300_000])
def test_a_first_ingest_on_a_full_disk_leaves_no_file(database, tmp_path, size):
    failed = command("ingest", database.path, "-", input=lines(ROWS), preexec_fn=capped(size))
    assert failed.returncode == 1 and "disk is full" in failed.stderr
    assert not list(tmp_path.iterdir())
