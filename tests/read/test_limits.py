import gzip
import json
import os
import random

import pyarrow as pa
import pytest
from input_samples import ATOM, RSS, parquet, workbook

from nmsql import NmsqlError
from nmsql.read import read
from nmsql.read.limits import MAX_CELL_CHARACTERS, MAX_NESTING, MAX_ROW_BYTES

FRAMES = {
    "a.csv": "text\nshort\n{}\n",
    "a.txt": "short\n\n{}\n",
    "a.jsonl": '{{"text": "short"}}\n\n{{"text": "{}"}}\n',
    "a.json": '["short", "short", "{}"]',
}
SAMPLES = {
    "a.csv": 'sep=,\n报表\nid,time,text,novel\n1,2025/3/1 9:00,"央行, ""降息""\n了",1\n2,13/03/2025,b,no\n'.encode(),
    "a.txt": "id\tpubDate\t正文\n1\t2025年3月1日 下午3点\t央行降息\n2\t1740819600\tb\n".encode(),
    "a.jsonl": b'{"id": 1, "text": "a\\u4e2d", "time": "Sat, 01 Mar 2025 17:00:00 +0800", "x": [{"y": null}]}\n' * 300,
    "a.json": b'{"data": [{"id": 1, "text": "a", "source": {"name": "b"}, "time": "1 Mar 2025 9:00 EST"}, "c"]}',
    "a.xml": RSS.encode(),
    "a.atom": ATOM.encode(),
    "a.xlsx": workbook(a=[["id", "text"], [1, "a"]]),
    "a.parquet": parquet(pa.table({"id": [1], "text": ["a"]})),
    "a.csv.gz": gzip.compress(b"id,text\n1,a\n"),
}
SPLICES = [
    *(bytes([byte]) for byte in b'",\n\r\t\0{}[]<>&\\:-9 \xff'),
    b"null",
    b"\\ud800",
    b"&#x110000;",
    b"<![",
    b"1e999",
]


@pytest.mark.parametrize("name", FRAMES)
def test_a_text_may_be_as_long_as_the_limit_and_no_longer(load, name):
    assert (
        len(load(name, FRAMES[name].format("中" * MAX_CELL_CHARACTERS)).rows["text"][-1].as_py()) == MAX_CELL_CHARACTERS
    )
    with pytest.raises(NmsqlError, match=r" 3: a value is longer than the limit of 2,000,000"):
        load(name, FRAMES[name].format("a" * (MAX_CELL_CHARACTERS + 1)))


@pytest.mark.parametrize(
    ("name", "frame", "unit"),
    [
        ("a.csv", "id,text\n1,a%s", ","),
        ("a.jsonl", '{"text": "a", "x": [%s1]}', "[],"),
        ("a.xml", "<rss><channel><item><title>%s</title></item></channel></rss>", "a"),
    ],
)
def test_a_huge_row_is_refused_before_it_is_parsed(load, name, frame, unit):
    with pytest.raises(NmsqlError, match="limit of 16 MB for a row"):
        load(name, frame % (unit * (MAX_ROW_BYTES // len(unit))))


def test_tables_and_feeds_of_unreasonable_shape_are_refused(load):
    with pytest.raises(NmsqlError, match="limit of 16,384 columns"):
        load("a.csv", "text" + "," * 20_000)
    with pytest.raises(NmsqlError, match="limit of 30,000,000 cells"):
        load("a.csv", "text" + "," * 10_000 + "\na" * 100_000)
    with pytest.raises(NmsqlError, match="limit of 50,000 tags"):
        load("a.xml", "<rss><channel>" + "<a>" * 100_000)


@pytest.mark.parametrize("depth", [MAX_NESTING + 1, 200_000])
def test_deep_nesting_is_refused(load, depth):
    def nested(levels):
        return '{"text": "a"}\n' * 2000 + '{"text": "a", "x": ' + "[" * (levels - 1) + "]" * (levels - 1) + "}\n"

    assert len(load("a.jsonl", nested(MAX_NESTING)).rows) == 2001
    with pytest.raises(NmsqlError, match="line 2001: it is nested deeper than the limit of 100"):
        load("a.jsonl", nested(depth))


def test_a_record_that_holds_itself_is_refused():
    record = {"text": "a"}
    record["left"] = record["right"] = record
    with pytest.raises(NmsqlError, match="nested deeper"):
        read([record])


def test_files_that_unpack_out_of_all_proportion_are_refused(load):
    with pytest.raises(NmsqlError, match="unpacks to more than 200 times"):
        load("a.txt.gz", gzip.compress(b"a\n" * 2**19) * 10_000)
    with pytest.raises(NmsqlError, match="unpacks to more than 200 times"):
        load("a.parquet", parquet(pa.table({"text": pa.nulls(10**7, pa.string())})))


def test_a_stray_cell_in_the_far_corner_of_a_workbook_is_refused(load):
    with pytest.raises(NmsqlError, match="stray cells"):
        load("a.xlsx", workbook(a=[["text"], ["a"], *[[]] * 100_000, [None] * 16_000 + ["x"]]))


def test_records_that_each_bring_a_new_field_are_read(load):
    lines = (json.dumps({"text": "a", f"field{number}": 1}) for number in range(20_000))
    assert len(load("a.jsonl", "\n".join(lines)).rows) == 20_000


@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_file_is_read_or_refused_by_name(load, name):
    rng = random.Random(name)
    refused = 0
    for _ in range(int(os.environ.get("NMSQL_FUZZ_ROUNDS", 100))):
        data = bytearray(SAMPLES[name])
        for _ in range(rng.randint(1, 3)):
            start = rng.randrange(len(data))
            splice = rng.choice(SPLICES)
            data[start : start + rng.choice([0, len(splice), len(splice), 8])] = splice
        try:
            rows = load(name, bytes(data)).rows
        except NmsqlError as error:
            assert name in str(error)
            refused += 1
        else:
            rows.validate(full=True)
            assert rows["text"].null_count == 0
    assert refused


def test_any_jumble_of_date_parts_is_a_time_or_a_clear_refusal():
    rng = random.Random(1)
    parts = [
        *"-/.: T+Z年月日点",
        "2025",
        "13",
        "3",
        "01",
        "99",
        "0",
        "Mar",
        "pm",
        "下午",
        "CST",
        "GMT",
        "e",
        "٣",
        "2025-03-01",
    ]
    outcomes = set()
    for _ in range(5 * int(os.environ.get("NMSQL_FUZZ_ROUNDS", 100))):
        try:
            rows = read([{"text": "a", "time": "".join(rng.choices(parts, k=rng.randint(1, 7)))}]).rows
            outcomes.add(type(rows["time"][0].as_py()).__name__)
        except NmsqlError as error:
            assert "row 1: the time" in str(error)
            outcomes.add("refused")
    assert {"datetime", "refused"} <= outcomes
