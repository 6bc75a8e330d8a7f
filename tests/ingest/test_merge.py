import pytest
from store.living import column, command, day, order, select

from nmsql import NmsqlError


def counts(report):
    return report.added, report.changed, report.already_there


def row(name, number=None, **more):
    return {"id": name, "text": f"story {name}", "time": None if number is None else day(number), **more}


def test_the_command_prints_its_columns_and_counts(database, tmp_path):
    (tmp_path / "a.csv").write_text("编号,正文\nx,央行降息\ny,台风登陆\n", encoding="utf-8")
    printed = command("ingest", database.path, tmp_path / "a.csv").stdout
    assert "text = 正文" in printed and "2 added, 0 changed, 0 already there" in printed
    assert select(database, "select topic, documents from topics") == [("default", 2)]


def test_rows_stand_by_time_and_then_by_arrival(database):
    database.ingest([row("c", 2), row("b", 1), row("a", 1), row("d", 0, topic="other")])
    database.ingest([row("late", 1), row("last", 3), row("first", 0)])
    assert order(database) == ["first", "b", "a", "late", "c", "last", "d"]
    assert column(database, "select position from documents order by topic, position") == [0, 1, 2, 3, 4, 5, 0]


@pytest.mark.parametrize("cut", range(7))
def test_an_undated_row_follows_all_that_its_topic_had_seen(database, cut):
    rows = [row("u0"), row("b", 5), row("x", 9, topic="z"), row("a", 1), row("u1"), row("c", 6), row("between", 3)]
    database.ingest(rows[:cut])
    database.ingest(rows[cut:])
    assert order(database) == ["u0", "a", "between", "b", "u1", "c", "x"]


def test_a_reload_without_ids_changes_nothing_and_true_repeats_survive(database, tmp_path):
    for name in ("monday.txt", "tuesday.txt"):
        (tmp_path / name).write_text("same\nother\nsame\n")
    assert counts(database.ingest(tmp_path / "monday.txt")) == (3, 0, 0)
    assert counts(database.ingest(tmp_path / "monday.txt")) == (0, 0, 3)
    assert counts(database.ingest(sorted(tmp_path.glob("*.txt")))) == (3, 0, 3)


def test_dated_rows_without_ids_are_the_same_in_any_file(database):
    rows = [{"text": "same", "time": day(number)} for number in range(3)]
    assert counts(database.ingest(rows[:2], rows[1:])) == (3, 0, 1)
    assert counts(database.ingest([*rows, {**rows[0], "source": "Another Post"}])) == (1, 0, 3)


def test_made_ids_never_change_between_releases(database):
    database.ingest(["same", {"id": "own", "text": "same"}, "same"])
    assert order(database) == ["dc94b154fc1010a2", "own", "dc94b154fc1010a2-2"]


def test_an_edit_keeps_its_place_among_equal_times(database):
    database.ingest([row(name, 1) for name in "abc"])
    report = database.ingest([row("a", 1, text="corrected")])
    assert counts(report) == (0, 1, 0) and "Replaced the text of 1 stored document" in str(report)
    database.ingest([row("early", 0)])
    assert order(database) == ["early", "a", "b", "c"]


def test_an_edited_row_never_matches_itself(database):
    database.ingest([row("a", 1, text="The bank cut its rate on Monday.")])
    database.score()
    database.ingest([row("a", 1, text="The bank cut its rate on Monday!")])
    database.score()
    assert select(database, "select is_novel, match_id from novelty") == [(True, None)]
    assert column(database, "select count(*) from store.segments") == [1]


@pytest.mark.parametrize(
    ("change", "rescored"),
    [
        (row("late", 5), 3),
        (row("tie", 8), 1),
        (row("d6", 6, text="edited"), 2),
        (row("d2", 7), 4),
        (row("d8", 3), 3),
        (row("d0", 0, title="T", source="S", url="U", novel=1), 0),
    ],
)
def test_a_change_rescores_only_its_topic_from_that_point(database, change, rescored):
    database.ingest([row(f"d{n}", n, topic=topic) for n in (0, 2, 4, 6, 8) for topic in ("default", "other")])
    database.score(profile="paper")
    database.ingest([change])
    assert database.score().scored == rescored
    assert column(database, "select count(*) = (select count(*) from documents) from novelty") == [True]


def test_a_reload_with_fewer_columns_erases_nothing(database):
    database.ingest([row("a", 1, title="T", source="S", url="U", novel=0)])
    before = select(database, "from documents")
    assert counts(database.ingest([row("a")])) == (0, 0, 1)
    assert counts(database.ingest([row("a", source="Other")])) == (0, 1, 0)
    assert select(database, "select * replace ('S' as source) from documents") == before


def test_one_id_with_two_texts_in_one_file_is_refused_and_leaves_no_file(database, tmp_path):
    (tmp_path / "a.csv").write_text("id,text\nx,one\ny,two\nx,three\n")
    with pytest.raises(NmsqlError, match=r"a\.csv, \w+ 4: the id 'x' has another text at \w+ 2"):
        database.ingest(tmp_path / "a.csv")
    assert [path.name for path in tmp_path.iterdir()] == ["a.csv"]


def test_a_failed_command_changes_nothing(database):
    database.ingest([row("a")])
    with pytest.raises(NmsqlError, match="none of its ids"):
        database.ingest([row("a", text="edited"), row("b")], labels=[{"id": "missing", "novel": 1}])
    assert select(database, "select id, text from documents") == [("a", "story a")]


def test_a_later_file_of_one_command_edits_an_earlier_one(database):
    files = [row("a", title="T"), row("b"), row("b")], [row("a", text="edited")]
    database.ingest(*files)
    assert select(database, "select id, text, title from documents") == [("a", "edited", "T"), ("b", "story b", None)]
    assert counts(database.ingest(*files)) == (0, 0, 4)


def test_a_row_that_a_file_holds_twice_has_its_earliest_time(database):
    database.ingest([row("a"), row("a", 1), row("b", 2), row("a", 3)])
    assert order(database) == ["a", "b"]


def numbered(*texts):
    return [{"id": number, "text": text} for number, text in enumerate(texts, 1)]


MONDAY = numbered("The bank cut its rate", "台风在海岸登陆", "A rocket reached orbit")
TUESDAY = numbered("Miners went on strike", "央行宣布降息", "Floods closed two motorways")


def test_a_second_export_numbered_from_one_does_not_overwrite_the_first(database):
    with pytest.raises(NmsqlError, match="row numbers"):
        database.ingest(MONDAY, TUESDAY)
    database.ingest(MONDAY)
    with pytest.raises(NmsqlError, match="row numbers"):
        database.ingest(TUESDAY)
    assert counts(database.ingest(TUESDAY, id="")) == (3, 0, 0)
    assert counts(database.ingest(TUESDAY, replace=True)) == (0, 3, 0)


def test_corrections_to_every_numbered_row_are_edits(database):
    database.ingest(MONDAY)
    corrected = numbered("The bank cut its rates", "台风已在海岸登陆", "A Rocket reached orbit")
    assert counts(database.ingest(corrected)) == (0, 3, 0)


def test_a_list_of_file_names_is_neither_opened_nor_stored_as_news(database, tmp_path):
    (tmp_path / "a.txt").write_text("private")
    with pytest.raises(NmsqlError, match="names of files"):
        database.ingest([str(tmp_path / "a.txt")])


def test_an_empty_input_makes_an_empty_database(database):
    assert counts(database.ingest([])) == (0, 0, 0)
    assert database.score().scored == 0


def test_among_several_files_a_note_names_its_own(database, tmp_path):
    (tmp_path / "a.csv").write_text("id,text\n1,\n2,Rain\n")
    (tmp_path / "b.csv").write_text("id,text\n3,Wind\n")
    [note] = database.ingest(tmp_path / "a.csv", tmp_path / "b.csv").notes
    assert note.startswith("a.csv: Loaded with an id but no text")
