import duckdb
import pytest
from store.living import column, select

from nmsql import NmsqlError

SENTENCES = [
    {"story": "a", "text": "Dr. Li spoke. Nobody came", "novel": 1},
    {"story": "b", "text": "Rain\nfell", "novel": 0},
    {"story": "a", "text": "It was late", "novel": 0},
    {"story": "c", "text": "Wind blew", "novel": 0},
    {"story": "c", "text": "Nobody judged this"},
]


def test_grouped_rows_are_the_sentences_of_a_document_that_is_novel_if_any_is(database):
    assert database.ingest(SENTENCES, group="story").added == 3
    assert select(database, "select id, label from documents order by position") == [
        ("a", True),
        ("b", False),
        ("c", None),
    ]
    database.score(level="sentence")
    assert select(database, "select id, text, label from novelty order by position limit 3") == [
        ("a:0", "Dr. Li spoke. Nobody came", True),
        ("a:1", "It was late", False),
        ("b:0", "Rain fell", False),
    ]


def test_a_grouped_reload_changes_only_the_labels_that_differ(database):
    database.ingest(SENTENCES, group="story")
    report = database.ingest([SENTENCES[0] | {"novel": 0}, *SENTENCES[1:]], group="story")
    assert (report.already_there, report.labelled) == (3, 1)
    assert column(database, "select label from documents where id = 'a'") == [False]


def test_grouped_sentences_keep_their_own_numbers(database):
    database.ingest([{"id": f"a:{number}", "doc": "a", "text": "Words"} for number in (3, 7)], group="doc")
    database.score(level="sentence")
    assert column(database, "select id from novelty order by position") == ["a:3", "a:7"]


def test_a_labels_file_names_documents_and_sentences(database, tmp_path):
    database.ingest(
        [{"id": "a", "text": "Rain fell. Wind blew."}, {"id": "a:0", "text": "An id that looks like a sentence's"}]
    )
    (tmp_path / "labels.csv").write_text("ID,Novel\na,yes\na:1,no\na:0,no\nabsent,yes\nunjudged,\n")
    report = database.ingest(labels=tmp_path / "labels.csv")
    assert report.labelled == 3 and "left out 1 label naming nothing stored, such as 'absent'" in str(report)
    assert select(database, "select id, label from documents order by position") == [("a", True), ("a:0", False)]
    assert select(database, "select sentence, label from store.sentence_labels") == [(1, False)]
    assert database.ingest(labels=tmp_path / "labels.csv").labelled == 0


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ([{"id": "a", "novel": 1}], "more than one topic"),
        ([{"id": "a", "topic": "x", "novel": novel} for novel in (1, 0)], "both novel and redundant"),
        ([{"id": "a", "verdict": 1}], "need a column 'novel'"),
        ([{"id": "a:1", "topic": "x", "novel": 1}], "none of its ids"),
        ([{"id": "a", "topic": "z", "novel": 1}], "none of its ids"),
    ],
)
def test_labels_that_cannot_be_placed_are_refused(database, labels, message):
    database.ingest([{"id": "a", "topic": topic, "text": "Rain"} for topic in "xy"])
    with pytest.raises(NmsqlError, match=message):
        database.ingest(labels=labels)


def test_an_edit_drops_the_labels_of_the_old_sentences(database):
    database.ingest([{"id": "a", "text": "Rain fell. Wind blew."}], labels=[{"id": "a:1", "novel": 1}])
    database.ingest([{"id": "a", "text": "Wind blew."}])
    assert select(database, "from store.sentence_labels") == []


@pytest.mark.parametrize("apart", [False, True])
def test_a_changed_label_clears_the_sweeps_of_its_topic_only(database, apart):
    database.ingest([{"id": "a", "topic": topic, "text": "Rain", "novel": 1} for topic in "xy"])
    with duckdb.connect(database.path) as connection:
        connection.execute("insert into store.sweeps select 'r', 0.1, document, null, true from store.documents")
    change = [{"id": "a", "topic": "x", "text": "Rain", "novel": 0}]
    database.ingest(labels=change) if apart else database.ingest(change)
    assert column(database, "select topic from store.sweeps join store.documents using (document)") == ["y"]
