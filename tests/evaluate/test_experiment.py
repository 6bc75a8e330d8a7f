from xml.etree import ElementTree

import numpy as np
import pytest
from click.testing import CliRunner
from labelled_streams import CHINESE, MEASURES, average_precision, items_of, part, stream, summary

from nmsql import Database, NmsqlError
from nmsql.cli import main
from nmsql.evaluate import bootstrap, corpus, trials

ENGLISH_ROWS = stream(0, size=90, topics=6, prefix="topic ")
# The same stream in Chinese, with its topics arriving in another order.
CHINESE_ROWS = sorted(stream(0, size=90, topics=6, words=CHINESE, prefix="话题"), key=lambda row: row["topic"])
CHINESE_ROWS = CHINESE_ROWS[45:] + CHINESE_ROWS[:45]


@pytest.fixture(scope="module")
def done(tmp_path_factory):
    folder = tmp_path_factory.mktemp("experiment")
    database = Database(folder / "news.duckdb")
    database.ingest(ENGLISH_ROWS + CHINESE_ROWS)
    database.score("paper", profile="paper", window=2, threshold=0.3)
    before = items_of(database, "paper")
    result = database.experiment(folder / "out", stopwords={"mine": ["银行", "港口"]})
    return database, result, folder / "out", before


def test_the_users_runs_are_left_alone(done):
    database, _, _, before = done
    assert database.runs().column("run") == ["paper"]
    assert items_of(database, "paper") == before


def test_every_method_is_tried_at_both_levels_in_the_languages_that_it_suits(done):
    database, result, _, _ = done
    methods = {"zh": ["paper", "paper-rule1", "default", "no-list", "list-mine"], "en": ["paper", "default"]}
    expected = [(level, key, name) for level in ("document", "sentence") for key in methods for name in methods[key]]
    assert [row[:3] for row in result.summary.rows] == expected
    for name, table in result.tables().items():
        assert list(database.query(f"from experiment_{name}")) == list(table)


def test_a_curve_is_the_papers_method_on_one_language(done, database):
    database.ingest(CHINESE_ROWS)
    database.score(profile="paper", window=10, threshold=0.25)
    curve = {row["threshold"]: row for row in done[1].curves if tuple(row.values())[:3] == ("document", "zh", "paper")}
    assert list(curve) == [0.05, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65]
    assert part(curve[0.25], MEASURES) == pytest.approx(part(summary(items_of(database)), MEASURES))


def test_translations_are_paired_topic_by_topic(done):
    rows = [row for row in done[1].comparisons if (row["first"], row["second"]) == ("zh paper", "en paper")]
    assert len(rows) == 6
    # Word for word the same streams: only the right pairing gives no difference in every resample.
    for row in rows:
        assert (row["is_paired"], row["finding"]) == (True, "within noise")
        assert (row["low"], row["high"]) == pytest.approx((0, 0))


def test_the_figures_and_trec_files_are_written(done):
    _, _, out, _ = done
    for number, axis in ((4, "Redundancy recall"), (5, "Recall"), (6, "Redundancy recall"), (7, "Recall")):
        assert axis in list(ElementTree.parse(out / f"figure-{number}.svg").getroot().itertext())
    qrels = [line.split() for line in (out / "trec/document-en.qrels").read_text().splitlines()]
    labelled = [row for row in ENGLISH_ROWS if row["novel"] is not None]
    assert sorted(qrels) == sorted([r["topic"].replace(" ", "%20"), "0", r["id"], f"{r['novel']:d}"] for r in labelled)
    run = [line.split() for line in (out / "trec/document-en-paper.run").read_text().splitlines()]
    assert {(topic, id) for topic, _, id, _, _, _ in run} == {(topic, id) for topic, _, id, _ in qrels}
    assert run == sorted(run, key=lambda line: (line[0], -float(line[4]), int(line[3])))


def test_unrelated_topics_are_unpaired_and_a_seed_repeats_its_intervals(database):
    database.ingest(ENGLISH_ROWS + stream(1, size=90, topics=6, words=CHINESE))
    first, again = database.experiment(level="document"), database.experiment(level="document")
    assert "not parallel" in first.notes[0]
    assert all(row["is_paired"] == (row["first"][:2] == row["second"][:2]) for row in first.comparisons)
    assert first.comparisons.column("low") == pytest.approx(again.comparisons.column("low"))
    assert len(database.query("from experiment_summary")) == len(again.summary)


def test_a_resample_scores_as_the_topics_that_it_drew(database):
    database.ingest(ENGLISH_ROWS)
    database.score(profile="paper", history="seen")
    order, weights = [f"topic {number}" for number in range(6)], [0, 3, 1, 0, 2, 0]
    with database._writing() as connection:
        trial = trials.measure(connection, "default", "en", "paper", order)
    observed = trial.sample.statistics(np.ones((1, 6)))[0]
    assert list(observed) == pytest.approx([trial.summary[name] for name in bootstrap.STATISTICS])
    drawn = [
        item | {"topic": (item["topic"], copy)}
        for item in items_of(database)
        for copy in range(weights[order.index(item["topic"])])
    ]
    grid = [
        summary([item | {"is_novel": item["score"] > step / 100 + 1e-9} for item in drawn]) for step in range(5, 66, 10)
    ]
    expected = [max(row["f"] for row in grid), max(row["redundancy_f"] for row in grid), average_precision(drawn)]
    assert list(trial.sample.statistics(np.array([weights], dtype=float))[0]) == pytest.approx(expected)


def test_the_command_takes_several_lists_and_gives_no_interval_over_few_topics(database, tmp_path):
    database.ingest(stream(0, size=40, topics=2))
    lists = [tmp_path / name for name in ("one.txt", "two.txt", "chinese.txt")]
    for path, word in zip(lists, ("port", "bank", "银行"), strict=True):
        path.write_text(word, encoding="utf-8")
    arguments = ["experiment", database.path, "--stopwords", *lists, "--level", "document", "--out", tmp_path / "out"]
    result = CliRunner().invoke(main, list(map(str, arguments)))
    assert all(words in result.stdout for words in ("list-one", "list-two", "too few topics"))
    assert "List chinese was not tried" in result.stderr
    assert database.query("select distinct low from experiment_comparisons").rows == [(None,)]


def test_documents_of_several_sentences_are_not_judged_as_sentences(database):
    database.ingest([{"text": "The port shut. The storm passed.", "novel": label} for label in (1, 0)])
    with database._reading() as connection:
        [english] = corpus.read(connection)
    assert english.levels() == ["document"]
    with pytest.raises(NmsqlError, match="Leave out --level"):
        database.experiment(level="sentence")


def test_no_labels_and_a_bad_folder_are_explained(database):
    database.ingest(["port storm"])
    with pytest.raises(NmsqlError, match="no labels"):
        database.experiment()
    database.ingest(ENGLISH_ROWS)
    with pytest.raises(NmsqlError, match="--out"):
        database.experiment(database.path / "out")
