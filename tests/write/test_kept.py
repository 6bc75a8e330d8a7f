import io
import json
from datetime import datetime

import pandas as pd
import pyarrow as pa
import pyarrow.parquet
import pytest
from input_samples import RSS, parquet, workbook
from python_calamine import CalamineWorkbook

from nmsql import NmsqlError
from nmsql.read import read
from nmsql.write.originals import kept, write_kept


@pytest.fixture
def filtered(tmp_path):
    """What is written of some files when the rows whose text is `old` are left out."""

    def filtered(**files):
        inputs = []
        for name, content in files.items():
            path = tmp_path / name.replace("_", ".")
            path.write_bytes(content.encode() if isinstance(content, str) else content)
            incoming = read(path, originals=True)
            inputs.append((incoming, [text != "old" for text in incoming.rows["text"].to_pylist()]))
        stream = io.BytesIO()
        write_kept(inputs, stream)
        return stream.getvalue()

    return filtered


def test_json_lines_come_back_byte_for_byte(filtered):
    first, last = b'{ "text":"\\u4e2d",  "n": 1.50 }\r\n', b'{"text": "b"}'
    assert filtered(a_jsonl=first + b'\n{"note": 1}\n{"text": "old"}\n' + last) == first + last + b"\n"


def test_text_comes_back_by_line(filtered):
    assert filtered(a_txt=" a \n\nold\nb") == b" a \nb\n"


def test_csv_keeps_its_separator_and_columns_and_opens_in_excel(filtered):
    data = '日报\n正文;备注;n\n\nold;x;1\n;y;2\n"央行宣布\n降息";=1+1;-007\n'.encode("gbk")
    assert filtered(a_csv=data).decode() == '\ufeff正文;备注;n\n"央行宣布\n降息";\'=1+1;-007\n'


def test_several_tables_share_one_header(filtered):
    assert filtered(a_csv="id,text\n1,a\n", b_csv="", c_csv="text,x,id\nb,y,2\n") == b"id,text,x\n1,a,\n2,b,y\n"


def test_inputs_of_different_formats_are_refused(filtered):
    with pytest.raises(NmsqlError, match="differ in format"):
        filtered(a_txt="a", b_jsonl='{"text": "b"}')


def test_json_keeps_its_wrapper(filtered):
    document = {"status": "ok", "data": {"items": [{"text": "old"}, {"text": "a", "id": 2**70}]}}
    assert json.loads(filtered(a_json=json.dumps(document))) == {
        "status": "ok",
        "data": {"items": document["data"]["items"][1:]},
    }


def test_a_workbook_keeps_its_types_and_runs_no_formula(filtered):
    rows = [["text", "when", "n"], ["old", None, 1], [], ["=1+1", datetime(2025, 3, 1, 9), 2.5]]
    book = CalamineWorkbook.from_filelike(io.BytesIO(filtered(a_xlsx=workbook(新闻=rows))))
    assert book.get_sheet_by_name("新闻", load_merged_cells=False).to_python() == [rows[0], rows[3]]


def test_parquet_keeps_its_types(filtered):
    table = pa.table({"text": ["old", "a"], "tags": [[1], [2, 3]]})
    assert (
        pyarrow.parquet.read_table(io.BytesIO(filtered(a_parquet=parquet(table)))).to_pylist() == table[1:].to_pylist()
    )


def test_a_feed_is_still_a_feed(filtered):
    incoming = read(io.BytesIO(filtered(a_xml=RSS.replace("Only a title", "old"))))
    assert incoming.rows.select(["id", "source"]).to_pylist() == [{"id": "n1", "source": "财经快讯"}]


def test_python_gets_its_own_values_back():
    values = [{"text": "a"}, {"text": ""}, {"text": "b", "extra": object()}]
    assert kept(read(iter(values), originals=True), [False, True])[0] is values[2]
    frame = pd.DataFrame({"text": ["a", None, "b"]}, index=[5, 6, 7])
    assert kept(read(frame, originals=True), [False, True]).index.tolist() == [7]
    assert kept(read(pa.table({"text": ["a"]}), originals=True), [False]).num_rows == 0


@pytest.mark.parametrize("content", ["id,text\n1,a\n2,b\n", '{"text": "a"}\n{"id": "2", "text": "b"}'])
def test_python_gets_the_rows_of_a_file_as_dicts(content):
    assert kept(read(io.StringIO(content), originals=True), [False, True]) == [{"id": "2", "text": "b"}]
