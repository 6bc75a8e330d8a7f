"""Other processes, here or on a cluster, give the results of this one."""

import os
import random
import signal
import subprocess
import sys

import pytest
from distributed import Client, LocalCluster, get_task_stream

from nmsql import Database, NmsqlError
from nmsql.score import batches, workers

WORDS = [
    "央行",
    "利率",
    "下调",
    "台风",
    "登陆",
    "港口",
    "罢工",
    "结束",
    "油价",
    "上涨",
    "公司",
    "收购",
    "3人",
    "5%",
    "未",
]


@pytest.fixture
def database(database, monkeypatch):
    chance = random.Random(1)
    texts = ["。".join("".join(chance.choices(WORDS, k=4)) for _ in range(chance.randint(1, 2))) for _ in range(300)]
    database.ingest([{"id": at, "topic": chance.choice("aaab"), "text": text} for at, text in enumerate(texts)])
    monkeypatch.setattr(batches, "BATCH_BYTES", 5000)
    return database


@pytest.fixture(scope="module")
def cluster():
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        yield cluster


def results(database):
    rows = database.query("select id, position, score, match_id from novelty order by topic, position").rows
    database.remove(run="default")
    return rows


def local_results(database, options):
    database.score(**options)
    return results(database)


def test_a_pool_of_segmenting_processes_changes_nothing(database, monkeypatch):
    expected = local_results(database, {})
    monkeypatch.setattr(workers, "LARGE_JOB_BYTES", 0)
    assert local_results(database, {}) == expected


@pytest.mark.skipif(sys.platform != "linux" or workers.cores() < 2, reason="needs a worker that is forked")
def test_the_forked_worker_of_a_command_changes_nothing(database):
    expected = local_results(database, {})
    code = """
import os
from nmsql.cli import run
from nmsql.score import batches, workers

batches.BATCH_BYTES, workers.LARGE_JOB_BYTES = 5000, 0
os.register_at_fork(after_in_parent=lambda: print("forked"))
run()
"""
    done = subprocess.run([sys.executable, "-c", code, "score", database.path], capture_output=True, check=True)
    assert b"forked" in done.stdout
    assert results(database) == expected


@pytest.mark.parametrize("options", [{"window": 30}, {"profile": "paper", "level": "sentence", "window": 30}])
def test_a_cluster_gives_the_local_results(database, cluster, options):
    expected = local_results(database, options)
    with Client(cluster) as client, get_task_stream(client) as tasks:
        database.score(**options, scheduler=cluster.scheduler_address)
    assert results(database) == expected
    assert {task["key"].split("-")[0] for task in tasks.data} == {"segment", "score"}


def test_a_killed_worker_costs_nothing_but_time(database, cluster):
    options = {"level": "sentence", "window": 30}
    expected = local_results(database, options)
    with Client(cluster) as client:
        victims = list(client.run(os.getpid).values())[:1]

    def kill_one(task, done, total):
        if done and victims:
            os.kill(victims.pop(), signal.SIGKILL)

    Database(database.path, progress=kill_one).score(**options, scheduler=cluster.scheduler_address)
    assert not victims
    assert results(database) == expected


def test_an_address_that_is_none_is_a_clear_error(database):
    with pytest.raises(NmsqlError, match="--scheduler"):
        database.score(scheduler="nonsense://127.0.0.1:1")
