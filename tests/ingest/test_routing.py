import pytest
from store.living import select

from nmsql import NmsqlError

TOPICS = {"rates": "interest rates, 降息, bank", "storms": ["typhoon", "台风", "river bank"]}
ROWS = [
    {"id": "stem", "text": "The bank left its interest rate alone."},
    {"id": "compound", "text": "强台风今晨登陆。"},
    {"id": "traditional", "text": "颱風登陸。"},
    {"id": "title", "title": "央行降息", "text": "今日生效。"},
    {"id": "closest", "text": "The typhoon broke the river bank."},
    {"id": "stray", "text": "A rocket reached orbit."},
    {"id": "own", "topic": "sport", "text": "Typhoon stops play."},
]
ROUTES = {
    **dict.fromkeys(["stem", "title"], "rates"),
    **dict.fromkeys(["compound", "traditional", "closest"], "storms"),
    **{"stray": "(unmatched)", "own": "sport"},
}


def routes(database):
    found = select(database, "select id, topic from documents")
    assert len(found) == len(dict(found))
    return dict(found)


def test_rows_without_a_topic_go_to_the_closest_description_or_visibly_to_none(database):
    assert "1 row matched no description" in str(database.ingest(ROWS, topics=TOPICS))
    assert routes(database) == ROUTES


def test_descriptions_are_kept_for_later_rows(database):
    database.ingest(topics=TOPICS)
    for row in ROWS:
        database.ingest([row])
    assert routes(database) == ROUTES


def test_descriptions_that_come_later_route_what_is_stored_with_its_labels(database):
    database.ingest(ROWS, labels=[{"id": "stem:0", "novel": 1}])
    database.score()
    database.ingest(topics=TOPICS)
    database.score(level="sentence")
    assert routes(database) == ROUTES
    assert select(database, "select id from novelty where label") == [("stem:0",)]
    assert "default" not in database.topics().column("topic")


@pytest.mark.parametrize("ids", [None, ""])
def test_a_reload_adds_nothing_even_under_other_descriptions(database, ids):
    database.ingest(ROWS, topics=TOPICS, id=ids)
    report = database.ingest(ROWS, topics={"space": "rocket", "rivers": "typhoon broke river bank"}, id=ids)
    assert report.already_there == len(ROWS)
    assert sorted(routes(database).values()) == sorted((ROUTES | {"stray": "space"}).values())


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("topics.txt", "# mine\n\nN1：降息 interest\nN2\ttyphoon\n"),
        ("topics.csv", "Topic,Keywords\nN1,降息 interest\nN2,typhoon\n"),
        (
            "topics",
            "<top>\n<num> Number: N1\n<title> Rates\n<desc> Description:\nInterest\n<narr> Typhoon</top>\n"
            "<top><num>Number: n2</num><title>Typhoon</title></top>",
        ),
    ],
)
def test_descriptions_come_as_keywords_a_table_or_trec_topics(database, tmp_path, name, content):
    (tmp_path / name).write_text(content, encoding="utf-8")
    database.ingest([{"id": "a", "text": "Interest rose"}, {"id": "b", "text": "A typhoon"}], topics=tmp_path / name)
    assert routes(database) == {"a": "N1", "b": "N2"}


def test_a_description_with_nothing_to_match_is_refused(database):
    with pytest.raises(NmsqlError, match="no word that could be matched"):
        database.ingest(topics={"empty": "the, of"})


def test_two_texts_with_one_id_are_refused_though_they_would_go_to_different_topics(database):
    with pytest.raises(NmsqlError, match="has another text"):
        database.ingest([{"id": "a", "text": "typhoon"}, {"id": "a", "text": "interest"}], topics=TOPICS)
