import json

import pytest
from store.living import column, command, select

from nmsql import NmsqlError


@pytest.fixture(autouse=True)
def two_scored_topics(database):
    database.ingest(
        [{"id": name, "topic": topic, "text": "The bank cut its rate."} for topic in "xy" for name in "abc"]
    )
    database.score()


def test_removing_a_first_report_makes_its_repeat_the_news(database):
    assert database.remove(topic="x", id="a").documents == 1
    assert database.score().scored == 2
    assert select(database, "select id, position from novelty where is_novel order by topic") == [("b", 0), ("a", 0)]


def test_a_removed_topic_leaves_nothing_behind_and_can_come_back(database):
    database.remove(topic="x")
    for table, rows in {"documents": 3, "segments": 3, "scores": 3, "evidence": 3, "progress": 1, "topics": 1}.items():
        assert column(database, f"select count(*) from store.{table}") == [rows], table
    database.ingest([{"topic": "x", "text": "The bank cut its rate."}])
    assert database.score().novel == 1


def test_a_removed_run_takes_its_segmentation_unless_another_shares_it(database):
    database.score("sharing", threshold=0.1)
    database.score("alone", profile="paper")
    database.remove(run="alone")
    database.remove(run="default")
    assert column(database, "select count(*) from store.segments") == [6]
    database.remove(run="sharing")
    tables = column(database, "select table_name from duckdb_columns() where column_name in ('run', 'segmentation')")
    for table in set(tables) & set(column(database, "select table_name from duckdb_tables()")):
        assert select(database, f"from store.{table}") == [], table


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "Say what to remove"),
        ({"run": "default", "topic": "x"}, "Say what to remove"),
        ({"run": "other"}, "The runs are: default"),
        ({"topic": "z"}, "no topic 'z'"),
        ({"id": "a"}, "Choose one with --topic"),
        ({"id": ["a", "z"], "topic": "x"}, "no document with id 'z'"),
    ],
)
def test_an_unclear_removal_removes_nothing(database, options, message):
    with pytest.raises(NmsqlError, match=message):
        database.remove(**options)
    assert column(database, "select count(*) from novelty") == [6]


def test_an_empty_list_of_ids_does_not_mean_the_whole_topic(database):
    assert database.remove(topic="x", id=[]).documents == 0


def test_the_commands_list_and_remove(database):
    assert command("remove", database.path, "--topic", "x", "--id", "a", "--id", "c").stdout == "Removed 2 documents.\n"
    assert database.topics().column("documents") == [1, 3]
    listed = command("documents", database.path, "--topic", "x", "--format", "jsonl").stdout
    assert json.loads(listed)["id"] == "b"
