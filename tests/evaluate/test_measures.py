"""`evaluate` and its views against a plain oracle."""

import csv
import io
import json
from statistics import mean

import duckdb
import pytest
from click.testing import CliRunner
from labelled_streams import at, average_precision, by_topic, items_of, part, stream, summary

from nmsql import NmsqlError
from nmsql.cli import main

DOCUMENT_GRID = [0.05, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65]
ONE_KIND = [
    {"id": "a", "topic": "all news", "text": "port storm", "novel": True},
    {"id": "b", "topic": "all news", "text": "port storm bank", "novel": True},
    {"id": "a", "topic": "all repeats", "text": "oil coal", "novel": None},
    {"id": "b", "topic": "all repeats", "text": "oil coal road", "novel": False},
]


def shown(database):
    return database.query("select threshold from evaluation").column("threshold")


def command(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


@pytest.mark.parametrize(
    ("seed", "history", "window", "level"),
    [
        (0, "seen", 5, "document"),
        (1, "delivered", 3, "document"),
        (2, "delivered", 1000, "sentence"),
        (3, "seen", "all", "sentence"),
    ],
)
def test_each_threshold_of_a_sweep_equals_a_separate_run_at_it(database, seed, history, window, level):
    database.ingest(stream(seed) + ONE_KIND)
    options = {"profile": "paper", "history": history, "window": window, "level": level}
    database.score(threshold=0.2, **options)
    before = items_of(database)
    result = database.evaluate(thresholds=[0, 0.2, 0.5, 0.85, 1])
    assert items_of(database) == before
    assert result.measures.column("threshold") == [0, 0.2, 0.5, 0.85, 1]
    for row in result.measures:
        database.score("separate", threshold=row["threshold"], **options)
        items = items_of(database, "separate")
        assert part(row, summary(items)) == pytest.approx(summary(items))
        topics = {each["topic"]: each for each in result.topics if each["threshold"] == row["threshold"]}
        assert topics.keys() == by_topic(items).keys()
        for topic, expected in by_topic(items).items():
            assert part(topics[topic], expected) == pytest.approx(expected)


@pytest.mark.parametrize("history", ["seen", "delivered"])
def test_the_default_profile_is_swept_as_it_is_run(database, history):
    database.ingest(stream(5, size=30, topics=3))
    database.score(history=history)
    [row] = database.evaluate(thresholds=0.9).measures
    database.score(threshold=0.9)
    expected = summary(items_of(database))
    assert part(row, expected) == pytest.approx(expected)


def test_a_plain_client_reads_the_grid_where_the_scores_hold_with_no_command(database):
    database.ingest(stream(0))
    database.score(profile="paper", history="seen", threshold=0.3)
    database.score("delivered", profile="paper", threshold=0.3)
    with duckdb.connect(database.path, read_only=True) as client:
        rows = client.sql("select run, threshold, is_own from evaluation").fetchall()
    expected = [("default", threshold, threshold == 0.3) for threshold in sorted([0.3, *DOCUMENT_GRID])]
    assert rows == [*expected, ("delivered", 0.3, True)]


def test_baseline_and_average_precision_agree_with_the_oracle(database):
    database.ingest(stream(1) + ONE_KIND)
    database.score(profile="paper")
    result, items = database.evaluate(), items_of(database)
    expected = part(summary(at(items, -1)), ["precision", "recall", "f", "mean_f"])
    assert part(result.baseline, expected) == pytest.approx(expected)
    topics = {item["topic"] for item in items if item["label"] is False}
    each = [average_precision([item for item in items if item["topic"] == topic]) for topic in topics]
    assert result.average_precision["pooled"] == pytest.approx(average_precision(items))
    assert result.average_precision["mean_over_topics"] == pytest.approx(mean(each))


@pytest.mark.parametrize("level", ["document", "sentence"])
def test_mistakes_come_worst_first_with_the_text_of_their_match(database, level):
    database.ingest(stream(2))
    database.score(profile="paper", level=level)
    items, mistakes = items_of(database), database.evaluate(mistakes=1000).mistakes
    texts = {item["id"]: item["text"] for item in items}
    for kind, label in (("lost news", True), ("missed repeat", False)):
        scores = [item["score"] for item in items if item["label"] is label and item["is_novel"] != label]
        assert scores
        assert [row["score"] for row in mistakes if row["kind"] == kind] == pytest.approx(
            sorted(scores)[:: label or -1]
        )
    assert all(row["match_text"] == texts.get(row["match_id"]) for row in mistakes)
    assert len(database.evaluate(mistakes=1).mistakes) == 2


@pytest.mark.parametrize("change", ["append", "new topic", "edit", "label", "remove"])
def test_a_sweep_that_the_database_has_outgrown_is_not_shown_until_it_is_redone(database, change):
    rows = stream(3)
    database.ingest(rows)
    database.score(profile="paper")
    database.evaluate()
    assert shown(database) == DOCUMENT_GRID
    if change == "remove":
        database.remove(id="d8")
    else:
        unlabelled = next(row for row in rows if row["novel"] is None)
        row = {
            "append": rows[4] | {"id": "new", "novel": True},
            "new topic": ONE_KIND[0],
            "edit": rows[4] | {"text": "grain road"},
            "label": unlabelled | {"novel": True},
        }[change]
        database.ingest([row])
    database.score()
    assert shown(database) == [0.45]
    first = database.evaluate().measures[0]
    assert shown(database) == DOCUMENT_GRID
    database.score(threshold=0.05)
    expected = summary(items_of(database))
    assert part(first, expected) == pytest.approx(expected)


def test_a_run_that_is_behind_is_brought_up_to_date(database):
    rows = stream(4)
    database.ingest(rows[:50])
    database.score("only", profile="paper")
    database.ingest(rows)
    result = database.evaluate()
    assert result.baseline["labelled"] == sum(row["novel"] is not None for row in rows)
    assert "70 scored" in result.notes[0]


def test_evaluating_again_leaves_the_file_untouched(database):
    database.ingest(stream(0))
    database.score(profile="paper")
    first, before = database.evaluate(), database.path.read_bytes()
    assert database.evaluate().measures.column("lost") == first.measures.column("lost")
    assert database.path.read_bytes() == before


def test_missing_labels_are_explained(database):
    database.ingest([{"id": "a", "text": "The port shut. The storm passed."}])
    database.score(profile="paper")
    with pytest.raises(NmsqlError, match=r"no labels.*--label"):
        database.evaluate()
    database.ingest(labels=[{"id": "a:1", "novel": 1}])
    with pytest.raises(NmsqlError, match="--level sentence"):
        database.evaluate()


def test_labels_of_one_kind_give_no_redundancy_measures(database):
    database.ingest(ONE_KIND[:2])
    database.score(profile="paper")
    assert set(database.evaluate().measures.column("redundancy_f")) == {None}
    assert "averages over topics say little" in command("evaluate", database.path).stderr


def test_the_command_prints_a_report_for_people_and_rows_of_one_shape_for_pipes(database):
    database.ingest(stream(2))
    database.score(profile="paper")
    text = command("evaluate", database.path, "--by-topic").stdout
    assert all(words in text for words in ("0.45 *", "all novel", "Average precision", "worst lost news", "t3"))
    output = command("evaluate", database.path, "--thresholds", "0.3, 0.4", "--threshold", "0.1", "--format", "csv")
    assert [row["threshold"] for row in csv.DictReader(io.StringIO(output.stdout))] == ["0.1", "0.3", "0.4"]
    lines = command("evaluate", database.path, "--mistakes", 1, "--format", "jsonl").stdout.splitlines()
    assert [json.loads(line)["kind"] for line in lines] == ["lost news", "missed repeat"]


@pytest.mark.parametrize(
    "options", ["--threshold 2", "--threshold nan", "--threshold x", "--mistakes -1", "--run other"]
)
def test_bad_options_are_named(database, options):
    database.ingest(ONE_KIND)
    database.score(profile="paper")
    result = command("evaluate", database.path, *options.split())
    assert result.exit_code
    assert options.split()[0] in result.stderr
