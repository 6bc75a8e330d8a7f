import csv
import gzip
import io
import random

import pytest

from nmsql import NmsqlError
from nmsql.read import read_text

ROWS = [["id", "text"], ["1", "央行宣布降息，市场反应积极。"], ["2", 'He said, "no";\nthen left.']]


def saved(rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


def pairs(incoming):
    return [[row["id"], row["text"]] for row in incoming.rows.to_pylist()]


VARIANTS = {
    "semicolons": saved(delimiter=";"),
    "tabs": saved(delimiter="\t"),
    "bars": saved(delimiter="|"),
    "full-width commas": saved(delimiter="，"),
    "declared separator": "sep=^\n" + saved(delimiter="^"),
    "all quoted": saved(quoting=csv.QUOTE_ALL),
    "windows": "\ufeff" + saved().replace("\n", "\r\n") + "\x1a",
    "old mac": saved().replace("\n", "\r"),
    "title rows": '内容\n"Exported, today",\n\n' + saved(),
    "empty rows": "\n" + saved([ROWS[0], [], ROWS[1], ["", " "], ROWS[2], []]),
    "spaces after commas": 'id, text\n1, 央行宣布降息，市场反应积极。 \n2, "He said, ""no"";\nthen left."',
    "ragged": saved([[*ROWS[0], "source"], ROWS[1], [*ROWS[2], "", "", ""]]),
    "joined exports": "\ufeff" + saved(ROWS[:2]) + "\ufeff" + saved(ROWS[::2]),
    "gbk": saved().encode("gbk"),
    "utf-16": saved(delimiter="\t").encode("utf-16"),
    "gzip": gzip.compress(saved().encode()),
}


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_table_reads_the_same_however_it_was_saved(load, name, variant):
    assert pairs(load(name, VARIANTS[variant])) == ROWS[1:]


def test_big5_is_detected_and_the_guess_is_reported(load):
    incoming = load("a.csv", "編號,內容\n1,颱風今天在臺灣東部登陸，各地停止上班上課。\n".encode("big5"))
    assert pairs(incoming) == [["1", "颱風今天在臺灣東部登陸，各地停止上班上課。"]]
    assert "--encoding" in incoming.notes[0]


def test_a_short_word_list_is_taken_for_gbk(tmp_path):
    (tmp_path / "words").write_bytes("的\r\n了\r\n和\r\n".encode("gbk"))
    assert read_text(tmp_path / "words") == "的\n了\n和\n"


def test_a_wrong_encoding_names_the_line(load):
    with pytest.raises(NmsqlError, match=r"a.csv, line 2: it is not utf-8 text.*--encoding"):
        load("a.csv", saved().encode("gbk"), encoding="utf-8")
    with pytest.raises(NmsqlError, match="--encoding klingon"):
        load("a.csv", saved(), encoding="klingon")


def test_rows_are_numbered_as_a_spreadsheet_shows_them(load):
    incoming = load("a.csv", 'Daily news\n\nid,text\n1,"a\nb"\n\n2,c\n')
    assert incoming.rows["row"].to_pylist() == [4, 6]
    assert incoming.notes == ("The header is row 3; what stands above it was not loaded.",)


def test_a_quotation_mark_left_open_does_not_swallow_rows(load):
    with pytest.raises(NmsqlError, match="row 3: a quoted cell is not closed"):
        load("a.csv", 'id,text\n1,a\n2,"b\n3,c\n4,d\n')


def test_quotation_marks_in_an_unquoted_tsv_are_text(load):
    assert pairs(load("a.tsv", 'id\ttext\n1\t"No," he said\n2\t"Open\n3\tc\n')) == [
        ["1", '"No," he said'],
        ["2", '"Open'],
        ["3", "c"],
    ]


def test_a_row_with_too_many_cells_is_refused(load):
    with pytest.raises(NmsqlError, match="row 3: it has 3 cells and the header has 2"):
        load("a.csv", "id,text\n1,a\n2,b, and c\n")


def test_commas_in_a_single_column_are_text(load):
    assert load("a.csv", 'text\na, b\n"c, d"\n').rows["text"].to_pylist() == ["a, b", "c, d"]


def test_two_columns_of_one_name_are_refused(load):
    with pytest.raises(NmsqlError, match="row 1: two columns are named 'text'"):
        load("a.csv", "text,text\na,b\n")


def test_a_known_word_in_the_data_is_not_taken_for_the_header(load):
    with pytest.raises(NmsqlError, match="--text"):
        load("a.csv", "kind,what,who\nphoto,a,b\ntext,c,d\nvideo,e,f\n")


@pytest.mark.parametrize("first", ["Well, content, he said", "Summary", "标题，正文都有错", "[快讯] 央行降息", "{a} b"])
def test_prose_is_one_text_to_a_line(load, first):
    incoming = load("a.txt", f"{first}\r\n\r\n第二行, b, c\r\n")
    assert [(row["row"], row["text"]) for row in incoming.rows.to_pylist()] == [(1, first), (3, "第二行, b, c")]


@pytest.mark.parametrize("seed", range(40))
def test_random_tables_come_back_cell_for_cell(load, seed):
    rng = random.Random(seed)
    texts = ["a" + "".join(rng.choices('ab 中,;|\t\n"\\，', k=rng.randrange(12))) + "z" for _ in range(30)]
    rows = [[str(number), text] for number, text in enumerate(texts)]
    # An extra empty cell sends the file down the path for ragged tables.
    extra = [[*rows[0], ""]] if seed % 2 else rows[:1]
    dialect = {"delimiter": rng.choice(",;\t|"), "quoting": rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])}
    assert pairs(load("a.csv", saved([ROWS[0], *extra, *rows[1:]], **dialect))) == rows
