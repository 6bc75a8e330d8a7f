import gzip
import io
import os
import sys
from datetime import UTC, date, datetime, time, timedelta, timezone

import pandas as pd
import pyarrow as pa
import pytest
import xlsxwriter
from input_samples import ATOM, RSS, parquet, workbook

from nmsql import NmsqlError
from nmsql.read import Options, read

NINE = datetime(2025, 3, 1, 9)


def fields(incoming, *names):
    return [tuple(row[name] for name in names) for row in incoming.rows.to_pylist()]


def test_a_workbook_keeps_ids_dates_and_row_numbers(load):
    rows = [
        [],
        ["三月新闻"],
        [None, "ID", "正文", "发布时间"],
        [None, 4912345678901234, "降息", NINE],
        [],
        [None, "007", 12, 45717],
    ]
    incoming = load("a.xlsx", workbook(说明=[["内容"]], 新闻=rows))
    assert fields(incoming, "row", "id", "text", "time") == [
        (4, "4912345678901234", "降息", NINE),
        (6, "007", "12", datetime(2025, 3, 1)),
    ]


def test_a_workbook_may_keep_the_day_and_the_time_apart(load):
    incoming = load("a.xlsx", workbook(a=[["date", "time", "text"], [date(2025, 3, 1), time(9), "a"]]))
    assert fields(incoming, "time") == [(NINE,)]


def test_a_merged_cell_speaks_for_all_its_rows(load):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_column("A1", ["text", "a", "b", "c"])
        sheet.write("B1", "topic")
        sheet.merge_range("B2:B3", "rates")
    assert fields(load("a.xlsx", data.getvalue()), "topic") == [("rates",), ("rates",), (None,)]


def test_a_number_too_long_for_a_workbook_is_refused_as_an_id(load):
    with pytest.raises(NmsqlError, match=r"row 2: the id .* has lost digits"):
        load("a.xlsx", workbook(a=[["id", "text"], [123456789012345678, "a"]]))


def test_several_sheets_of_text_need_a_choice(load):
    data = workbook(March=[["text"], ["a"]], April=[["text"], ["b"]])
    with pytest.raises(NmsqlError, match=r"\('March', 'April'\). Choose one with --sheet"):
        load("a.xlsx", data)
    assert fields(load("a.xlsx", data, sheet="april"), "text") == [("b",)]


def test_parquet_types_are_read_exactly(load):
    stamp = pa.array([NINE.replace(tzinfo=UTC)], pa.timestamp("ns", "Asia/Shanghai"))
    table = pa.table({"id": [2**62 + 1], "text": pa.array(["a"]).dictionary_encode(), "time": stamp, "novel": [False]})
    incoming = load("a.parquet", parquet(table), timezone="-05:00")
    assert fields(incoming, "id", "text", "time", "label") == [(str(2**62 + 1), "a", NINE, False)]


def test_a_pandas_frame_may_mix_types_and_have_gaps():
    east = datetime(2025, 3, 1, 17, tzinfo=timezone(timedelta(hours=8)))
    frame = pd.DataFrame({"text": ["a", 2, "c"], "time": [east, NINE, pd.NaT], "novel": [1, None, 0], 0: [{}, 1, "x"]})
    frame.index = pd.Index([7, 8, 9], name="id")
    expected = [("7", "a", NINE, True), ("8", "2", NINE, None), ("9", "c", None, False)]
    assert fields(read(frame), "id", "text", "time", "label") == expected


def test_categories_are_read_as_polars_stores_them():
    topics = pa.DictionaryArray.from_arrays([1, None], pa.array(["x", "y"], pa.string_view()))
    assert fields(read(pa.table({"text": ["a", "b"], "topic": topics})), "topic") == [("y",), (None,)]


def test_a_frame_without_text_lists_its_columns():
    with pytest.raises(NmsqlError, match="Its columns are: 'a'"):
        read(pd.DataFrame({"a": [1]}))


@pytest.mark.parametrize(
    "make",
    [
        list,
        iter,
        pd.Series,
        pa.array,
        lambda texts: pa.table({"body": texts}),
        lambda texts: io.StringIO("\n".join(texts)),
    ],
)
def test_python_values_are_read_in_order(make):
    assert fields(read(make(["a", "中"])), "row", "text") == [(1, "a"), (2, "中")]


@pytest.mark.parametrize("source", [{"text": "a"}, 7, [7], [("a", "b")]])
def test_other_python_values_are_refused(source):
    with pytest.raises(NmsqlError, match="string"):
        read(source)


@pytest.mark.parametrize("encoding", ["UTF-8", "GBK"])
def test_rss_loses_its_markup(load, encoding):
    incoming = load("a.xml", RSS.replace("UTF-8", encoding).encode(encoding))
    assert fields(incoming, "id", "text", "title", "time", "source", "url") == [
        ("n1", "央行宣布降息25个基点 & more\n第二段 <item>", "央行降息", NINE, "财经快讯", "http://news.test/1"),
        ("n2", "Only a title", "Only a title", None, "财经快讯", None),
    ]


def test_atom_prefers_content_and_leaves_plain_text_alone(load):
    assert fields(load("a.atom", ATOM), "id", "text", "time") == [("a1", "Full story", NINE), ("a2", "1 <b> 2", NINE)]


def test_a_feed_that_was_cut_short_is_refused(load):
    with pytest.raises(NmsqlError, match="entry 2: it is never closed"):
        load("a.xml", RSS[: RSS.index("a title")])


def test_a_feed_that_declares_entities_is_refused(load):
    with pytest.raises(NmsqlError, match="entities"):
        load("a.xml", RSS.replace("<rss", '<!DOCTYPE rss [<!ENTITY a "aaaa">]><rss'))


def test_a_feed_is_never_taken_for_the_name_of_another_file(load, tmp_path):
    load("real.xml", RSS)
    with pytest.raises(NmsqlError, match="not an RSS or Atom feed"):
        load("a.xml", str(tmp_path / "real.xml"))


def test_a_folder_gives_a_document_to_each_text_file(tmp_path):
    folder = tmp_path / "monday"
    (folder / "sub").mkdir(parents=True)
    files = {
        "10.txt": b"ten\r\nlines",
        "2.TXT": "央行宣布降息".encode("gbk"),
        "sub/a.md": b"a",
        ".DS_Store": b"",
        "b.png": b"",
    }
    for name, data in files.items():
        (folder / name).write_bytes(data)
    incoming = read(folder)
    assert fields(incoming, "id", "text") == [
        ("monday/2.TXT", "央行宣布降息"),
        ("monday/10.txt", "ten\nlines"),
        ("monday/sub/a.md", "a"),
    ]
    assert "'b.png'" in incoming.notes[0]


@pytest.mark.parametrize(
    "data",
    [
        b"a\n",
        b"text\na\n",
        b"id,text\n1,a\n",
        b'{"text": "a"}',
        b'["a"]',
        gzip.compress(b"a"),
        b"<rss><channel><item><title>a</title></item></channel></rss>",
        workbook(a=[["text"], ["a"]]),
        parquet(pa.table({"text": ["a"]})),
    ],
    ids=range(9),
)
def test_standard_input_is_known_by_its_content(monkeypatch, data):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    incoming = read("-")
    assert (incoming.name, fields(incoming, "text")) == (None, [("a",)])


def test_the_format_can_be_named(load):
    assert fields(load("a.csv", "id,text\n", format="text"), "text") == [("id,text",)]
    with pytest.raises(NmsqlError, match="--input-format"):
        Options(format="docx")


def test_files_that_are_missing_or_not_text_are_named(load, tmp_path):
    with pytest.raises(NmsqlError, match=r"gone.csv: it cannot be read: No such file"):
        read(tmp_path / "gone.csv")
    with pytest.raises(NmsqlError, match=r"a.txt: it is a picture, PDF"):
        load("a.txt", b"%PDF-1.7\nplain enough")
    with pytest.raises(NmsqlError, match="cut short"):
        load("a.csv.gz", gzip.compress(b"text\n" + b"a\n" * 99)[:-9])


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such names")
def test_file_names_in_gbk_give_distinct_ids(tmp_path):
    for name in ("新闻", "报道"):
        (tmp_path / os.fsdecode(f"{name}.txt".encode("gbk"))).write_text(name, encoding="utf-8")
    assert len(set(read(tmp_path).rows["id"].to_pylist())) == 2
