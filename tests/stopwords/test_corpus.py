"""What comes from a database's own documents: a stop list, and a frozen segmenter."""

import random

import pytest
from click.testing import CliRunner

from nmsql import Database, NmsqlError
from nmsql.cli import main
from nmsql.resources import data_path
from nmsql.stopwords import model
from nmsql.stopwords.files import read_list
from nmsql.store.connection import reading
from nmsql.text.boundary import BoundarySegmenter


def database_of(tmp_path, texts):
    database = Database(tmp_path / "news.duckdb")
    database.ingest(texts)
    return database


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    database = Database(tmp_path_factory.mktemp("demo") / "demo.duckdb")
    database.ingest(data_path("demo/zh.jsonl"), data_path("demo/en.jsonl"))
    return database


def test_each_language_gets_its_function_words_first(demo):
    table = demo.stopwords_build(size=8)
    assert table.column("language") == ["zh"] * 8 + ["en"] * 8
    assert {"的", "the", "of"} <= set(table.column("word"))
    assert set(demo.stopwords_build(language="en").column("language")) == {"en"}


def test_an_even_word_outranks_a_more_frequent_one_that_clumps(tmp_path):
    texts = [f"{number} whereas {'pear plum ' * 20}{'copper ' * 40 * (number < 5)}" for number in range(100)]
    rows = {row["word"]: row for row in database_of(tmp_path, texts).stopwords_build()}
    assert rows["copper"]["occurrences"] > rows["whereas"]["occurrences"]
    assert rows["copper"]["score"] < rows["whereas"]["score"]


def test_negations_figures_names_and_directions_are_never_listed(tmp_path):
    english = "the rate in France did not rise, can't fall and was never two million or 25, no one won't"
    chinese = "北京的价格没有上涨，不会下降，也无三个，未到两万"
    texts = [f"{text} {number}" for number in range(30) for text in (english, chinese)]
    words = set(database_of(tmp_path, texts).stopwords_build(size=1000).column("word"))
    assert words == {"the", "rate", "in", "did", "and", "was", "or", "的", "也"}


def test_reprints_do_not_make_their_words_stop_words(tmp_path):
    texts = [f"the {number}" for number in range(12)] + ["copper"] * 50
    assert database_of(tmp_path, texts).stopwords_build().column("word") == ["the"]


def test_too_little_text_is_refused(tmp_path):
    with pytest.raises(NmsqlError, match="too little text"):
        database_of(tmp_path, ["one short line"]).stopwords_build()


def test_the_list_printed_or_written_is_one_that_can_be_read_back(demo, tmp_path):
    command, file = ["stopwords", "build", str(demo.path)], tmp_path / "mine.txt"
    printed = CliRunner().invoke(main, command).stdout
    CliRunner().invoke(main, [*command, "--output", str(file)])
    assert read_list(file) == printed.split() == demo.stopwords_build().column("word")


def test_the_list_is_never_written_over_the_database(demo):
    assert CliRunner().invoke(main, ["stopwords", "build", str(demo.path), "-o", str(demo.path)]).exit_code == 2
    assert len(demo.stopwords_build())


def test_a_model_knows_the_corpus_words_and_is_the_same_each_time(demo):
    with reading(demo.path, 1) as connection:
        first, second = (model.learn_model(connection, ["的"]) for _ in range(2))
    assert first == second
    assert BoundarySegmenter(first).cut("台风的影响") == ["台风", "的", "影响"]


def test_a_corpus_with_no_two_characters_together_gives_a_model_that_cuts_characters(tmp_path):
    with reading(database_of(tmp_path, ["雨 fell."]).path, 1) as connection:
        assert BoundarySegmenter(model.learn_model(connection, [])).cut("台风 Ida") == ["台", "风", " ", "Ida"]


def test_a_sample_is_bounded_and_comes_from_all_over_the_corpus(tmp_path, monkeypatch):
    monkeypatch.setattr(model, "SAMPLE_CHARACTERS", 2000)
    rng = random.Random(0)
    texts = [f"{number:03}" + "字" * rng.choice([10, 20, 5000]) for number in range(400)]
    with reading(database_of(tmp_path, texts).path, 1) as connection:
        drawn = model.sample(connection)
    assert 1900 <= sum(map(len, drawn)) <= 2000
    assert drawn[0] < "100" and drawn[-1] > "300"


def test_later_documents_change_neither_a_runs_statistics_nor_its_scores(tmp_path):
    database = Database(tmp_path / "news.duckdb")
    database.ingest(data_path("demo/zh.jsonl"))
    database.score(profile="paper", segmenter="boundary")
    before = database.query("select id, score from novelty order by id").rows
    database.ingest([{"topic": "later", "text": f"{number}，饕餮的台风"} for number in range(50)])
    database.score()
    assert database.query("select id, score from novelty where topic != 'later' order by id").rows == before
    terms = set(database.query("select term from term_item where topic = 'later'").column("term"))
    assert terms == {"饕", "餮", "台风"}


def test_the_segmenter_is_not_frozen_before_there_is_chinese_to_learn_from(tmp_path):
    database = database_of(tmp_path, ["Rain fell."])
    with pytest.raises(NmsqlError, match="Ingest some first"):
        database.score(segmenter="boundary")
    assert not database.runs()
