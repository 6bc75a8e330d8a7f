import os

from store.living import command

ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def test_chinese_names_and_options_work_under_an_ascii_locale(tmp_path):
    (tmp_path / "新闻.csv").write_text("编号,稿件\n甲,央行降息\n", encoding="utf-8")
    setting = {"cwd": tmp_path, "env": os.environ | ASCII, "encoding": "utf-8"}
    assert "新闻.csv: 1 row" in command("ingest", "库.duckdb", "新闻.csv", "--text", "稿件", **setting).stdout
    assert "央行降息" in command("query", "库.duckdb", "select text from documents where id = '甲'", **setting).stdout


def test_an_argument_in_another_encoding_is_refused_unless_it_names_a_file(database, tmp_path):
    name = os.fsdecode("财经".encode("gbk"))
    (tmp_path / name).write_text("Rain fell.")
    assert "1 added" in command("ingest", database.path, tmp_path / name).stdout
    refused = command("documents", database.path, "--topic", name)
    assert refused.returncode == 1 and refused.stderr.startswith("Error:") and "LANG" in refused.stderr
