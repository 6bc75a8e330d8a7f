import csv
import io
import json
import random

import pytest
from click.testing import CliRunner

from nmsql import Database, NmsqlError
from nmsql.cli import main
from nmsql.resources import data_path
from nmsql.stopwords.evaluate import evaluate_lists
from nmsql.stopwords.files import read_gold, read_list, read_lists

GOLD = data_path("demo/gold-zh.txt")
SHIPPED = data_path("stopwords/zh.txt")
LINES = [["我們", "的", "城市", "今天", "下雨", "了", "。"], ["他", "說", "這", "是", "1/2", "的", "問題", "。"]]


def write(path, text, encoding="utf-8"):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def run(*arguments):
    return CliRunner().invoke(main, ["stopwords", "evaluate", *map(str, arguments)], catch_exceptions=False)


def scores(evaluation):
    return {row["list"]: row for row in evaluation.scores}


@pytest.fixture(scope="module")
def demo():
    return evaluate_lists(GOLD, {"grammar": ["的", "了", "在", "和"], "harmful": list("市公发银台风"), "empty": []})


def test_function_words_help_and_parts_of_content_words_hurt(demo):
    rows = scores(demo)
    assert rows["grammar"]["f"] > rows["none"]["f"] > rows["harmful"]["f"]
    assert rows["empty"] | {"list": "none"} == rows["none"]
    assert any("empty has no entry" in sentence for sentence in demo.notes)
    assert demo.words[0]["list"] == "grammar" and demo.words[0]["helped"] > demo.words[0]["hurt"]


def test_the_sweep_scores_every_list_at_the_same_thresholds(demo):
    points = {name: [row[1:5] for row in demo.sweep.rows if row[0] == name] for name in ("none", "grammar")}
    assert points["none"] == points["grammar"]
    none = scores(demo)["none"]
    assert {row["f"] for row in demo.sweep if all(row[key] == none[key] for key in ("list", "t1", "t2", "t3"))} == {
        none["f"]
    }


def test_an_example_is_one_sentence_of_its_line_cut_three_ways(demo):
    lines = read_gold(GOLD)
    assert len(demo.examples)
    for row in demo.examples:
        assert row["expected"] in " ".join(lines[row["line"]])
        assert row["with_list"] != row["without_list"]
        assert len({row[key].replace(" ", "") for key in ("expected", "with_list", "without_list")}) == 1


def test_scored_lines_do_not_choose_the_thresholds(tmp_path):
    lines = list(dict.fromkeys(map(tuple, read_gold(GOLD).values())))
    spoiled = [line if index % 2 else "".join(line) for index, line in enumerate(lines)]
    before, after = (
        scores(evaluate_lists(write(tmp_path / "gold.txt", "\n".join(map(" ".join, gold))), SHIPPED))["zh"]
        for gold in (lines, spoiled)
    )
    assert [before[name] for name in ("t1", "t2", "t3")] == [after[name] for name in ("t1", "t2", "t3")]
    assert before["lines"] == len(lines) - len(lines) // 2
    assert before["f"] > after["f"]


def test_given_thresholds_score_every_line():
    row = scores(evaluate_lists(GOLD, SHIPPED, thresholds=[99, 99, 99]))["zh"]
    assert (row["lines"], row["t1"]) == (len(read_gold(GOLD)), 99)
    assert row["f"] < 0.5


@pytest.mark.parametrize("gap", ["", " "])
def test_dates_follow_the_gold_files_standard(tmp_path, gap):
    gold = write(tmp_path / "gold.txt", "".join(f"{year}{gap}年 ， 雨\n" for year in range(1990, 2020)))
    assert scores(evaluate_lists(gold, {}))["none"]["recall"] == 1


def test_raw_text_and_a_corpus_teach_words_that_the_gold_text_cannot(tmp_path):
    rng = random.Random(0)
    others = [chr(code) for code in range(0x6000, 0x6100)]
    texts = ["".join([*rng.choices(others, k=9), "葡萄", *rng.choices(others, k=9)]) for _ in range(40)]
    gold = write(tmp_path / "gold.txt", "吃 葡萄 吧")
    database = Database(tmp_path / "news.duckdb")
    database.ingest(texts)
    options = {"thresholds": [7.5, 99, 99]}
    alone = evaluate_lists(gold, {}, **options)
    with_raw = evaluate_lists(gold, {}, raw=write(tmp_path / "raw.txt", "\n".join(texts)), **options)
    with_corpus = database.stopwords_evaluate(gold, {}, corpus=True, **options)
    assert with_raw.scores == with_corpus.scores != alone.scores


def test_csv_and_jsonl_hold_only_the_measures_of_each_list(tmp_path):
    a, b = write(tmp_path / "a.txt", "的\n"), write(tmp_path / "b.txt", "了\n")
    as_csv = run(GOLD, "--list", a, b, "--format", "csv").stdout.removeprefix("\ufeff")
    as_jsonl = run("--format=jsonl", f"--list={a}", "--list", b, GOLD).stdout
    rows = [json.loads(line) for line in as_jsonl.splitlines()]
    assert sorted(row["list"] for row in rows) == ["a", "b", "jieba", "none"]
    assert all(list(row) == ["list", "precision", "recall", "f"] and 0 < row["f"] <= 1 for row in rows)
    assert [float(row["f"]) for row in csv.DictReader(io.StringIO(as_csv))] == pytest.approx([r["f"] for r in rows])


def test_the_table_format_shows_the_sweep_the_words_and_the_sentences():
    output = run(GOLD, "--list", SHIPPED).stdout
    assert all(part in output for part in ("jieba", "all the lists share", "helps", "without zh"))


def test_storing_again_replaces_only_that_gold_files_results(tmp_path):
    database = Database(tmp_path / "new.duckdb")
    database.stopwords_evaluate(write(tmp_path / "tiny.txt", "你 好"), {"old": ["你"]})
    database.stopwords_evaluate(GOLD, {"old": ["了"]})
    evaluation = database.stopwords_evaluate(GOLD, SHIPPED)
    views = {"evaluation": evaluation.scores, "sweep": evaluation.sweep}
    for view, table in (views | {"words": evaluation.words, "examples": evaluation.examples}).items():
        stored = database.query(f"select {', '.join(table.columns)} from stoplist_{view} where gold = 'gold-zh'")
        assert len(table) and sorted(stored.rows) == sorted(table.rows)
    assert len(database.query("from stoplist_evaluation where gold = 'tiny'")) == 3


@pytest.mark.parametrize(
    ("encoding", "gap", "end", "tag"),
    [
        ("utf-8-sig", "  ", "  \r\n\r\n", ""),
        ("gbk", "\u3000", "\r\n", ""),
        ("big5", " ", "\n", ""),
        ("utf-16", "\t", "\r", ""),
        ("utf-8", " ", "\n", "/vn"),
        ("utf-8", " ", "\n", "_NN"),
    ],
)
def test_gold_files_read_the_same_however_they_were_saved(tmp_path, encoding, gap, end, tag):
    text = "".join(gap.join(word + tag for word in line) + end for line in LINES * 5)
    assert list(read_gold(write(tmp_path / "gold.txt", text, encoding)).values()) == LINES * 5


def test_peoples_daily_line_numbers_and_brackets_are_not_words(tmp_path):
    gold = write(tmp_path / "gold.txt", "19980101-01-001-001/m [中央/n 电台/n]nt 说/v [/w //w")
    assert read_gold(gold) == {1: ["中央", "电台", "说", "[", "/"]}


@pytest.mark.parametrize(
    "text", ["\ufeff的\r\n我们 \r\n\r\n", "# 常用 词\n的\n我们", "的，我们", "的\u3000我们", '["的", "我们"]']
)
def test_lists_read_the_same_however_they_were_saved(tmp_path, text):
    assert read_list(write(tmp_path / "list.txt", text)) == ["的", "我们"]


def test_a_named_encoding_spares_the_files_in_utf8(tmp_path):
    paths = [write(tmp_path / f"{encoding}.txt", "的\n我们\n", encoding) for encoding in ("gbk", "utf-8")]
    assert list(read_lists(paths, "gbk").values()) == [["的", "我们"]] * 2


def test_lists_with_one_stem_or_a_reserved_one_are_named_by_path(tmp_path):
    paths = [write(tmp_path / name, "的") for name in ("a/stop.txt", "b/stop.txt", "none.txt", "mine.txt")]
    assert list(read_lists([*paths, paths[-1]])) == [*map(str, paths[:3]), "mine"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no Chinese text"),
        ("plain English words", "no Chinese text"),
        ("这句话没有分过词。\n这一句也没有分过词。", "not segmented"),
        ("的\n了\n我们\n", "one word to a line"),
    ],
)
def test_a_file_that_is_no_gold_segmentation_is_refused(tmp_path, text, cause):
    with pytest.raises(NmsqlError, match=cause):
        evaluate_lists(write(tmp_path / "gold.txt", text), SHIPPED)


@pytest.mark.parametrize("option", ["--thresholds=1,2", "--thresholds=a,b,c", "--thresholds=1,nan,-3", "--corpus"])
def test_a_bad_option_is_named(option):
    result = run(GOLD, "--list", SHIPPED, option)
    assert result.exit_code and option.partition("=")[0] in result.stderr
