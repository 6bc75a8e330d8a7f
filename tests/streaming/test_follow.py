import io
import itertools
import json
import signal
import subprocess
import threading
from contextlib import closing
from datetime import UTC, datetime

import pytest
from store.living import NMSQL, command, scores, select, stream

from nmsql import Database, NmsqlError
from nmsql.read import arriving

RAIN, RATES = "Heavy rain flooded the harbour.", "央行宣布降息。"


def pick(verdicts, *names):
    return [tuple(verdict[name] for name in names) for verdict in verdicts]


def following(database):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    interruptible = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    return subprocess.Popen([*NMSQL, "follow", database.path], text=True, bufsize=1, **pipes, **interruptible)


def ask(follower, line):
    print(line, file=follower.stdin)
    return json.loads(follower.stdout.readline())


def test_each_verdict_comes_before_the_next_line_and_others_can_work_in_between(database):
    with following(database) as follower:
        assert ask(follower, RAIN)["is_novel"]
        database.ingest([{"id": "meanwhile", "text": RATES}])
        assert pick([ask(follower, RATES)], "is_novel", "match_id") == [(False, "meanwhile")]
        follower.send_signal(signal.SIGINT)
        assert follower.wait() == 1 and follower.stderr.read().strip() == "Aborted!"


def test_it_ends_when_its_reader_has_gone(database):
    with following(database) as follower:
        ask(follower, RAIN)
        follower.stdout.close()
        print(RATES, file=follower.stdin)
        assert follower.wait(60) == 0 and not follower.stderr.read()


def test_a_caller_that_stops_asking_does_not_keep_the_file(database):
    with closing(database.follow([RAIN, RATES])) as verdicts:
        next(verdicts)
        assert database.documents()[0]["text"] == RAIN


def test_a_feed_that_never_pauses_gives_others_a_turn(database):
    database.ingest([])
    done = []
    other = threading.Thread(target=lambda: done.append(command("topics", database.path).returncode))
    for verdict in database.follow((f"Story {number}" for number in itertools.count()), profile="paper", window=1):
        if verdict["line"] == 1:
            other.start()
        if done:
            break
    assert done == [0]


@pytest.mark.parametrize("settings", [{}, {"profile": "paper", "level": "sentence"}])
def test_verdicts_are_those_of_one_load(database, tmp_path, settings):
    rows, loaded = stream("follow", 30), Database(tmp_path / "loaded.duckdb")
    verdicts = [*database.follow(rows[:1], **settings), *database.follow(map(json.dumps, rows[1:]))]
    loaded.ingest(rows)
    loaded.score(**settings)
    assert scores(database) == scores(loaded)
    names = ("id", "text", "is_novel", "match_id")
    assert pick(verdicts, *names) == select(loaded, f"select {', '.join(names)} from novelty order by time, position")


def test_a_bad_line_is_reported_and_the_rest_go_on(database):
    given = [RAIN, '{"text": ', "", '{"text": "x", "time": "soon"}', '{"text": "", "url": "u"}', RATES]
    done = command("follow", database.path, input="\n".join(given))
    assert pick(map(json.loads, done.stdout.splitlines()), "line", "text") == [(1, RAIN), (6, RATES)]
    assert [line.split(":")[1] for line in done.stderr.splitlines()] == [f" the input, line {n}" for n in (2, 4, 5)]
    assert done.returncode == 1


def test_a_line_past_the_limit_is_passed_over_without_being_held(database, monkeypatch):
    monkeypatch.setattr(arriving, "LONGEST_LINE", 20)
    errors = []
    verdicts = database.follow(arriving.lines_of(io.BytesIO(b"Rain\n" + b"x" * 99 + b"\nWind")), on_error=errors.append)
    assert pick(verdicts, "line", "text") == [(1, "Rain"), (3, "Wind")]
    assert ["line 2" in str(error) for error in errors] == [True]


def test_an_undated_line_gets_its_time_of_arrival_and_its_repeats_are_judged(database):
    start = datetime.now(UTC).replace(tzinfo=None)
    verdicts = [*database.follow([RAIN, RAIN]), *database.follow([RAIN])]
    assert pick(verdicts, "status", "is_novel") == [("added", True), ("added", False), ("added", False)]
    assert all(start <= verdict["time"] for verdict in verdicts)


def test_an_undated_line_still_comes_after_rows_dated_in_the_future(database):
    database.ingest([{"text": RAIN, "time": "2099-01-01"}])
    assert pick(database.follow([RAIN]), "position", "is_novel") == [(1, False)]


def test_an_id_that_comes_again_is_a_replay_or_an_edit_and_keeps_its_time(database):
    verdicts = list(database.follow([{"id": "a", "text": text} for text in (RAIN, RAIN, RATES)]))
    assert pick(verdicts, "status", "text") == [("added", RAIN), ("already there", RAIN), ("changed", RATES)]
    assert len(set(pick(verdicts, "time"))) == 1


def test_a_failure_of_the_feed_comes_after_the_verdicts_before_it(database):
    def lines():
        yield RAIN
        raise ConnectionError

    verdicts = database.follow(lines())
    assert next(verdicts)["text"] == RAIN
    with pytest.raises(ConnectionError):
        next(verdicts)


def test_a_wrong_option_is_refused_before_any_line_and_leaves_no_file(database):
    with pytest.raises(NmsqlError, match="--window"):
        next(database.follow([RAIN], window=0))
    assert not database.path.exists()
