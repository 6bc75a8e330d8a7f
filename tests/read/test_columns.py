from datetime import datetime

import pytest

from nmsql import NmsqlError
from nmsql.read import Options, read


def column(incoming, name):
    return incoming.rows[name].to_pylist()


@pytest.mark.parametrize(
    "header",
    [
        "ID,Text,TIME,Topic,Title,Source,URL,Novel",
        "_id,content,pubDate,topic_id,headline,infoSource,sourceUrl,is_novel",
        "编号,正文,发布时间,主题,标题,来源,链接,是否新颖",
        "編號,內容,發布時間,話題,標題,來源,網址,新穎",
    ],
)
def test_columns_are_found_by_their_synonyms(load, header):
    incoming = load("a.csv", f"{header}\n7,body,2025-03-01,t,head,wire,http://a.test/,yes\n")
    assert incoming.rows.to_pylist() == [
        {
            **{"row": 2, "id": "7", "topic": "t", "text": "body", "title": "head", "source": "wire"},
            **{"url": "http://a.test/", "group": None, "time": datetime(2025, 3, 1), "label": True},
        }
    ]
    assert list(incoming.columns.values()) == [header.split(",")[index] for index in (1, 0, 2, 3, 4, 5, 6, 7)]


def test_the_filled_text_and_the_unique_id_are_chosen(load):
    incoming = load("a.csv", "id,_id,body,summary\n1,a,,one\n1,b,long two,two\n2,c,,three\n")
    assert incoming.columns == {"text": "summary", "id": "_id"}


def test_ids_need_only_be_unique_within_their_topic(load):
    assert load("a.csv", "id,_id,topic,text\n1,a,x,one\n1,b,y,two\n").columns["id"] == "id"


def test_a_blank_text_falls_back_on_a_synonym_and_then_the_title(load):
    incoming = load("a.csv", "title,body,summary\nA,one,1\nB,two,2\nC,three,3\nD, ,4\nE,,\n")
    assert column(incoming, "text") == ["one", "two", "three", "4", "E"]
    assert incoming.notes[-1] == "Text taken from 'title', as 'body' is empty: row 6."


def test_titles_alone_are_the_text(load):
    assert column(load("a.csv", "标题,来源\n央行降息,新华社\n"), "text") == ["央行降息"]


def test_records_may_differ_in_the_case_of_their_names():
    assert column(read([{"text": "a", "ID": 1}, {"Text": "b", "id": 2}]), "id") == ["1", "2"]


def test_records_may_differ_in_their_synonyms():
    incoming = read([{"text": "a", "id": 1, "time": "2025-03-01"}, {"body": "b", "_id": 2, "pubDate": "2025/3/2"}])
    assert column(incoming, "id") == ["1", "2"]
    assert column(incoming, "time") == [datetime(2025, 3, 1), datetime(2025, 3, 2)]


def test_a_misspelt_text_column_does_not_turn_a_table_into_lines(load):
    with pytest.raises(NmsqlError, match="no column 'stroy' for --text"):
        load("a.txt", "when,story\n1,a\n", text="stroy")


def test_a_row_without_text_is_loaded_if_it_has_an_id_and_reported_either_way(load):
    incoming = load("a.csv", "id,text,source\n1,,wire\n,,wire\n,,\n2,b,wire\nTotal,,2\n")
    assert list(zip(column(incoming, "row"), column(incoming, "text"), strict=True)) == [(2, ""), (5, "b")]
    assert incoming.skipped == {"no text": 2}
    assert incoming.notes == ("Loaded with an id but no text: row 2.", "Left out for having no text: 2 rows (3, 6).")


def test_names_that_often_mean_something_else_are_not_used(load):
    incoming = load("a.csv", "序号,uid,category,label,text\n1,9,sport,1,a\n")
    assert incoming.columns == {"text": "text"}
    assert "--label label" in incoming.notes[0]


def test_subject_lines_are_not_taken_for_topics():
    incoming = read([{"主题": f"邮件{number}", "正文": "好"} for number in range(20)])
    assert "topic" not in incoming.columns
    assert "--topic 主题" in incoming.notes[0]


def test_options_name_a_column_in_any_case_or_turn_it_off(load):
    incoming = load("a.csv", "text,Story,topic,Doc\na,b,c,d\n", text="story", topic="", group="doc")
    assert incoming.columns == {"text": "Story", "group": "Doc"}


def test_a_missing_column_lists_those_that_exist(load):
    with pytest.raises(NmsqlError, match=r"a.csv: it has no column 'when' for --time. Its columns are: 'text', 'b'"):
        load("a.csv", "text,b\n1,2\n", time="when")
    with pytest.raises(NmsqlError, match=r"--text. Its columns are: 'a', 'b'"):
        load("a.csv", "a,b\n1,2\n")


def test_a_lone_row_is_not_lost_as_a_header(load):
    with pytest.raises(NmsqlError, match="--input-format text"):
        load("a.csv", "Rates were cut.\n")
    assert len(load("a.csv", "id,text\n").rows) == 0


@pytest.mark.parametrize("header", ["date,time", "发布日期,时间", "日期,时间"])
def test_a_day_and_a_time_of_day_in_two_columns_are_joined(load, header):
    incoming = load("a.csv", f"{header},text\n2025/3/1,9:30,a\n2025/3/2,,b\n2025/3/2,8:00,c\n")
    assert column(incoming, "time") == [datetime(2025, 3, 1, 9, 30), datetime(2025, 3, 2), datetime(2025, 3, 2, 8)]


def test_labels_are_read_in_their_usual_spellings():
    values = [1, "0", True, "FALSE", "Yes", "no", "是", "否", 1.0, "０", "", "n/a"]
    assert column(read([{"text": "a", "novel": value} for value in values]), "label") == [True, False] * 5 + [None] * 2
    with pytest.raises(NmsqlError, match=r"row 2: the label '2'.*--label"):
        read([{"text": "a", "novel": value} for value in (1, 2)])


def test_an_id_that_a_spreadsheet_rounded_is_refused(load):
    with pytest.raises(NmsqlError, match=r"row 3: the id 1.23E\+17 has lost digits"):
        load("a.csv", "id,text\n12e45,a\n1.23E+17,b\n")
    with pytest.raises(NmsqlError, match="lost digits"):
        read([{"id": 2.0**60, "text": "a"}])


def test_ids_keep_their_zeros_unless_all_are_floats(load):
    assert column(load("a.csv", "id,text\n1.0,a\n1.10,b\n007,c\n"), "id") == ["1.0", "1.10", "007"]
    assert column(load("a.csv", "id,text\n1.0,a\n,b\n20.0,c\n"), "id") == ["1", None, "20"]


def test_a_file_of_labels_needs_no_text():
    incoming = read([{"id": "a:0", "novel": 0}], Options(), needs_text=False)
    assert (column(incoming, "id"), column(incoming, "label")) == (["a:0"], [False])
