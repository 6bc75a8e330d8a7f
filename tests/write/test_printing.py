import csv
import io
import json
import random
import subprocess
import sys

import duckdb
import pytest
from rich.cells import cell_len

from nmsql.table import Table
from nmsql.write.printing import print_table
from nmsql.write.spreadsheet import defuse

NEWS = Table(("text", "score", "id"), [("央行宣布降息25个基点，市场反应积极。", 0.5, "a"), ("Rates cut", -1.0, None)])


@pytest.fixture
def printed(capsysbinary, monkeypatch):
    def printed(table, output, columns=None):
        monkeypatch.delenv("COLUMNS", raising=False)
        if columns:
            monkeypatch.setenv("COLUMNS", str(columns))
        print_table(table, output)
        return capsysbinary.readouterr().out.decode()

    return printed


def test_chinese_is_aligned_and_a_pipe_gets_a_line_to_a_row(printed):
    assert printed(NEWS, "table").splitlines() == [
        "text                                    score  id",
        "------------------------------------  -------  --",
        "央行宣布降息25个基点，市场反应积极。   0.5000  a",
        "Rates cut                             -1.0000",
    ]


def test_long_text_wraps_without_starting_a_line_with_punctuation(printed):
    assert printed(NEWS, "table", 33).splitlines()[2:4] == ["央行宣布降息25个基     0.5000  a", "点，市场反应积极。"]


def test_too_many_columns_are_printed_as_records(printed):
    assert printed(NEWS, "table", 30).splitlines()[-3:] == ["text   Rates cut", "score  -1.0000", "id"]


@pytest.mark.parametrize("seed", range(30))
def test_a_table_fits_any_width_and_loses_no_character(printed, seed):
    rng = random.Random(seed)
    text = "".join(rng.choices(["中", "。", "word", " ", "\n", "😀", "é", "x" * 40, "“", "\u3000"], k=80))
    width = rng.randint(20, 100)
    lines = printed(Table(("t",), [(text,)]), "table", width).split("\n")
    assert max(map(cell_len, lines)) <= width
    assert "".join("".join(lines[2:]).split()) == "".join(text.split())


def test_markup_and_escape_codes_are_shown_and_not_obeyed(printed):
    output = printed(Table(("\x1b[2J",), [("[bold]a[/] \x1b[31m\x9b\r\u202e",)]), "table")
    assert output.splitlines()[::2] == ["\\x1b[2J", "[bold]a[/] \\x1b[31m\\x9b\\r\\u202e"]


@pytest.mark.parametrize("cell", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1", "\n=1", "＝1", "-1e3+cmd"])
def test_formulas_are_made_inert(cell):
    assert defuse(cell) == f"'{cell}"


@pytest.mark.parametrize("cell", ["-1", "-0.5", "+3%", "-1e-05", "-", "a=b", "", "降息"])
def test_numbers_and_plain_text_are_left_alone(cell):
    assert defuse(cell) == cell


def test_csv_is_marked_for_excel_only_when_it_needs_to_be(printed):
    assert printed(NEWS, "csv").startswith("\ufefftext,score,id\n央行")
    assert printed(Table(("=a", "b"), [(-1, True)]), "csv") == "'=a,b\n-1,true\n"


def test_a_line_break_cannot_start_a_new_csv_row(printed):
    rows = [("a\r=1",), ("b\n=2",), ("",)]
    assert list(map(tuple, csv.reader(io.StringIO(printed(Table(("t",), rows), "csv"), newline=""))))[1:] == rows


def test_every_duckdb_type_prints_in_every_format(printed):
    table = Table.fetch(duckdb.connect().execute("select * from test_all_types()"))
    lines = printed(table, "jsonl").splitlines()
    assert [tuple(json.loads(line, parse_constant=pytest.fail)) for line in lines] == [table.columns] * len(table)
    assert printed(table, "csv").count("\n") > len(table)
    assert printed(table, "table").count("\n") == len(table) + 2


def test_json_lines_keep_digits_and_columns_that_share_a_name(printed):
    query = "select 1 a, 2 a, 3 a_1, 1.5 b, 0.12345678901234567890123 c, 'nan'::double d, date '2025-03-01' e"
    assert json.loads(printed(Table.fetch(duckdb.connect().execute(query)), "jsonl")) == {
        **{"a": 1, "a_2": 2, "a_1": 3, "b": 1.5},
        **{"c": "0.12345678901234567890123", "d": None, "e": "2025-03-01"},
    }


def test_a_closed_pipe_is_no_error():
    script = "from nmsql.write.printing import *; print_table(Table(('a',), [('x' * 99,)] * 9999), 'csv')"
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_long_tables_keep_every_row_and_defuse_a_lone_formula(printed):
    rows = [(str(number), None if number % 3 else number) for number in range(4500)]
    rows[4100] = ("\x00 =1", 1.5)
    table = Table(("100%s", "n"), rows)
    assert [tuple(json.loads(line).values()) for line in printed(table, "jsonl").splitlines()] == rows
    expected = [f"{defuse(text)},{'' if number is None else number}" for text, number in rows]
    assert printed(table, "csv").splitlines()[1:] == expected
