import json
import random
from datetime import datetime

import pytest

from nmsql import NmsqlError
from nmsql.read import Options, jsonl, read, read_lines

RECORDS = [{"id": 1, "text": "央行降息"}, {"id": 2**70, "text": " Rates\u2028cut "}]
LINES = [json.dumps(record, ensure_ascii=False) for record in RECORDS]
SHAPES = {
    "lines": "\n".join(LINES),
    "windows": "\ufeff" + "\r\n\r\n".join(LINES) + "\r\n",
    "indented records": "\n".join(json.dumps(record, indent=2) for record in RECORDS),
    "list": json.dumps(RECORDS, indent=1),
}
DOCUMENTS = {
    "wrapped": {"message": "ok", "data": {"tags": [{"name": "a"}], "items": RECORDS}},
    "by column": {"id": {"0": 1, "1": 2**70}, "text": {"0": "央行降息", "1": " Rates\u2028cut "}},
}


def records(incoming):
    return [{"id": int(row["id"]), "text": row["text"]} for row in incoming.rows.to_pylist()]


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(jsonl, "_FIRST_BLOCK", 50)
    monkeypatch.setattr(jsonl, "_BLOCK", 200)


@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "a"])
@pytest.mark.parametrize("shape", SHAPES)
def test_lines_and_lists_are_read_under_either_suffix(load, name, shape):
    assert records(load(name, SHAPES[shape])) == RECORDS


@pytest.mark.parametrize("shape", DOCUMENTS)
def test_records_are_found_inside_a_document(load, shape):
    assert records(load("a.json", json.dumps(DOCUMENTS[shape]))) == RECORDS


def test_a_post_with_comments_is_one_record(load):
    assert records(load("a.json", json.dumps({**RECORDS[0], "comments": RECORDS}))) == RECORDS[:1]


def test_two_lists_of_records_are_ambiguous(load):
    with pytest.raises(NmsqlError, match=r"several lists of records \('a', 'b'\)"):
        load("a.json", json.dumps({"a": RECORDS, "b": RECORDS}))


def test_nested_fields_are_columns(load):
    record = {"_id": {"$oid": "5e"}, "source": {"name": "Wire"}, "post": {"paragraphs": ["a", "b"]}}
    row = load("a.jsonl", json.dumps(record), text="post.paragraphs").rows.to_pylist()[0]
    assert (row["id"], row["source"], row["text"]) == ("5e", "Wire", "a\nb")


@pytest.mark.parametrize(
    "fault", ['{"text": "cut sh', '{"text": "a"} {"text": "b"}', "[1]", "12", '{"time": "soon", "text": "a"}']
)
def test_a_fault_deep_in_a_file_names_its_line(load, small_blocks, fault):
    good = '{"text": "a", "time": "2025-03-01"}\n\n' * 50
    with pytest.raises(NmsqlError, match=r"a.jsonl, line 101: "):
        load("a.jsonl", f"{good}{fault}\n{good}")


def test_half_emojis_and_nuls_are_made_harmless(load, small_blocks):
    lines = (
        '{"text": "plain"}\n' * 30
        + '{"text": "a\\ud83d"}\n'
        + '{"text": "plain"}\n' * 30
        + '{"text": "\\ude00b\\u0000c"}'
    )
    assert set(load("a.jsonl", lines).rows["text"].to_pylist()) == {"plain", "a\ufffd", "\ufffdbc"}


@pytest.mark.parametrize("seed", range(60))
def test_blocks_that_arrow_parses_equal_those_that_python_parses(load, small_blocks, seed):
    rng = random.Random(seed)
    kinds = {
        "id": ["a", 7, 2**53 + 1, 2**64, 1.5, None],
        "Text": ["中\n文", "2025-03-01", 12, True, ["a", "b"], [], "\U0001f600"],
        "time": ["2025-03-01T09:00:00+08:00", "2025-03-01", 1740819600, None],
        "novel": [1, 0, True, "no", None],
        "source": ["wire", {"name": "Wire"}, {}, None],
        "other": [[], [None], [[1]], {"a": [{"b": None}]}, 0.5, "x", None],
    }
    record, stream = {"title": "t"}, []
    for _ in range(200):
        if rng.random() < 0.1:
            name = rng.choice(list(kinds))
            record = {**record, name: rng.choice(kinds[name])}
        stream.append(record)
    incoming = load("a.jsonl", "".join(json.dumps(record) + "\n" for record in stream))
    assert incoming.rows.to_pylist() == read(stream).rows.to_pylist()


def test_lines_of_a_stream_may_mix_json_and_plain_text():
    lines = [b'{"id": 5, "content": "a", "when": "2025/3/1"}\n', b"\n", "{not json} 央行\n"]
    rows = read_lines(lines, Options(time="when", topic="desk"), first_row=10).rows.to_pylist()
    assert [(row["row"], row["id"], row["text"], row["time"]) for row in rows] == [
        (10, "5", "a", datetime(2025, 3, 1)),
        (12, None, "{not json} 央行", None),
    ]


@pytest.mark.parametrize("line", ['{"text": "cut sh', '{"note": "a"}', b"\xff\x81\x81\xff"])
def test_a_bad_line_of_a_stream_is_named(line):
    with pytest.raises(NmsqlError, match="line 7: "):
        read_lines([line], first_row=7)


@pytest.mark.parametrize("date", ["2025-03-01T09:00:00Z", {"$numberLong": "1740819600000"}])
def test_mongodb_dates_are_found_inside_their_wrappers(load, date):
    incoming = load("a.jsonl", json.dumps({"text": "a", "created_at": {"$date": date}}))
    assert str(incoming.rows["time"][0]) == "2025-03-01 09:00:00"
