"""`novel`, `explain`, `query` and the stories."""

import json

import pytest
from click.testing import CliRunner

from nmsql import NmsqlError
from nmsql.cli import main

FIRST = "台风今晨在湛江沿海登陆。全市中小学停课一天。"
ADDED = "港口损失约３亿元。"


@pytest.fixture
def news(database):
    rows = [("a", "甲报", FIRST), ("b", "乙报", FIRST), ("c", "丙报", FIRST + ADDED), ("d", "乙报", f"【快讯】{FIRST}")]
    database.ingest(
        {"id": id, "source": source, "text": text, "time": f"2025-03-0{day}"}
        for day, (id, source, text) in enumerate(rows, 1)
    )
    database.score()
    return database


def command(database, name, *arguments):
    return CliRunner().invoke(main, [name, str(database.path), *arguments], catch_exceptions=False)


def test_repeats_are_folded_under_their_first_report(news):
    first, second = news.novel()
    assert (first["id"], first["repeats"], first["sources"], first["last_seen"].day) == ("a", 2, ["乙报", "甲报"], 4)
    assert (second["id"], second["repeats"], second["new_text"]) == ("c", 0, ADDED)
    assert second["new_share"] == pytest.approx(len(ADDED) / len(FIRST + ADDED))


def test_novel_filters_and_keeps_the_latest(news):
    assert news.novel(limit=1).column("id") == news.novel(since="2025-03-02").column("id") == ["c"]
    assert news.novel(source="甲报").column("id") == ["a"]
    assert len(news.novel(since="24h")) == 0


def test_novel_says_when_documents_wait_to_be_scored(news):
    news.ingest([{"text": "油价上涨。", "time": "2025-03-09"}])
    assert "1 document not scored yet" in command(news, "novel").stderr
    assert "`nmsql score --run default`" in command(news, "novel", "--run", "default").stderr


def test_a_drifting_chain_of_repeats_is_not_one_story(database):
    database.ingest([{"id": at, "text": " ".join(f"w{at + k}" for k in range(5))} for at in range(12)])
    database.score(profile="paper", history="seen")
    assert len(database.novel()) == 1
    folded = database.query("select story_id::int, id::int from story_items").rows
    assert folded
    assert all(id - story < 5 for story, id in folded)
    assert database.query("select sum(repeats + 1) from stories").rows == [(12,)]


def test_copies_stay_in_one_story_after_the_first_has_left_the_window(database):
    database.ingest(["Port strike ends"] * 30)
    database.score(window=2)
    assert database.novel().column("repeats") == [29]


def test_explain_marks_what_is_new_in_the_original_text(news):
    explanation = news.explain("c")
    assert [part.is_novel for part in explanation.parts] == [False, False, True]
    assert explanation.parts[0].covers[0].id == "a"
    assert "湛江" in explanation.parts[0].covers[0].shared_terms
    assert "".join(piece.text for part in explanation.parts for piece in part.pieces) == FIRST + ADDED
    assert any("３亿" in term for term in explanation.parts[2].new_terms)
    assert "[[港口" in command(news, "explain", "c:2").stdout
    assert json.loads(command(news, "explain", "b", "--format", "json").stdout)["is_novel"] is False


def test_the_views_hold_the_same_evidence(news):
    terms = dict(news.query("select term, is_new from term_evidence where id = 'c'").rows)
    assert (terms["港口"], terms["湛江"]) == (True, False)
    assert news.query("select distinct earlier_id from coverage where id = 'b'").rows == [("a",)]


@pytest.mark.parametrize("profile", ["default", "paper"])
def test_a_terms_evidence_is_the_covers_that_have_it(news, profile):
    news.score(profile=profile, level="sentence")
    terms = news.query("select id, term from term_item").rows
    covers = news.query("select id, earlier_id from coverage order by earlier_id").rows
    said = {(id, term): [by for own, by in covers if own == id and (by, term) in terms] for id, term in terms}
    expected = [(*key, not earlier, earlier) for key, earlier in said.items()]
    assert sorted(news.query("select id, term, is_new, earlier_ids from term_evidence").rows) == sorted(expected)


def test_explain_works_under_the_papers_method(news):
    news.score("paper", profile="paper", level="sentence")
    [part] = news.explain("b:1", run="paper").parts
    assert (part.score, part.covers[0].id, part.new_terms) == (0, "a:1", [])


def test_an_id_in_two_topics_needs_its_topic(database):
    database.ingest([{"id": "1", "topic": topic, "text": f"About {topic}"} for topic in ("oil", "tin")])
    database.score()
    with pytest.raises(NmsqlError, match="--topic"):
        database.explain("1")
    assert database.explain("1", topic="tin").text == "About tin"


@pytest.mark.parametrize(
    "statement",
    ["delete from store.scores", "select 1; drop view novelty", "copy novelty to '{}'", "attach '{}' as other", ""],
)
def test_query_changes_nothing(news, tmp_path, statement):
    before = news.path.read_bytes()
    with pytest.raises(NmsqlError):
        news.query(statement.format(tmp_path / "out"))
    assert news.path.read_bytes() == before
    assert not (tmp_path / "out").exists()


def test_query_takes_parameters_and_duckdbs_own_statements(news):
    assert news.query("select id from novelty where source = ?", ["丙报"]).rows == [("c",)]
    assert news.query("pivot novelty on is_novel using count(*) group by topic").rows == [("default", 2, 2)]


def test_a_small_word_is_marked_only_where_it_is_the_news(database):
    texts = ["Flights to Lisbon stop.", "Flights from Lisbon stop.", "Ferries from Porto and flights to Lisbon stop."]
    database.ingest([{"id": str(at), "text": text} for at, text in enumerate(texts)])
    database.score()
    assert [database.explain(id).parts[0].new_terms for id in "12"] == [["from"], ["Ferries", "Porto"]]
    assert len(database.query("from term_item where id = '0'")) == 3
