import pandas as pd
import pytest
from store.living import column, command, stream

from nmsql import Database, NmsqlError

RAIN, RATES = "Heavy rain flooded the harbour.", "央行宣布降息。"


def test_the_command_keeps_the_format_and_every_column():
    given = f"正文,extra\n{RAIN},1\n{RATES},2\n{RAIN},3\n"
    printed = command("filter", input=given).stdout
    assert printed.lstrip("\ufeff").splitlines() == ["正文,extra", f"{RAIN},1", f"{RATES},2"]


def test_python_gets_back_what_it_gave():
    assert Database.filter(iter([RAIN, RATES, RAIN])) == [RAIN, RATES]
    frame = pd.DataFrame({"text": [RAIN, RAIN, RATES], "extra": [1, 2, 3]})
    assert list(Database.filter(frame)["extra"]) == [1, 3]
    assert Database.filter([]) == []


def test_rows_are_judged_by_time_but_come_out_in_their_own_order():
    rows = [{"text": text, "time": f"2025-01-0{9 - age}"} for age, text in enumerate([RAIN, RATES, RAIN])]
    assert Database.filter(rows) == rows[1:]


def test_verdicts_are_those_of_a_database(database):
    rows, settings = stream("filter", 40), {"profile": "paper", "window": 3, "threshold": 0.3}
    database.ingest(rows)
    database.score(**settings)
    novel = column(database, "select id from novelty where is_novel order by time")
    assert [row["id"] for row in Database.filter(rows[:20], rows[20:], **settings)] == novel


def test_a_row_that_comes_again_is_dropped_beyond_the_window_but_a_reused_id_hides_nothing():
    rows = [{"id": 1, "text": RAIN}, {"id": 1, "text": RATES}, {"id": 1, "text": RAIN}]
    assert Database.filter(rows, window=1) == rows[:2]


def test_at_sentence_level_one_novel_sentence_keeps_its_row():
    rows = [RAIN, f"{RAIN} A rocket reached orbit.", f"{RAIN} {RAIN}"]
    assert Database.filter(rows, level="sentence") == rows[:2]


def test_rows_that_are_left_out_are_mentioned():
    with pytest.warns(UserWarning, match="no text"):
        assert len(Database.filter([{"text": RAIN, "extra": 1}, {"text": "", "time": "2025-01-01"}])) == 1


def test_grouping_is_refused():
    with pytest.raises(NmsqlError, match="--group"):
        Database.filter([RAIN], group="story")
