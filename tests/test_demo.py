from click.testing import CliRunner

from nmsql import Database
from nmsql.cli import main


def test_the_demo_fills_every_part_of_the_site(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, ["demo", "--no-serve"], catch_exceptions=False)
    assert result.exit_code == 0
    assert "no evidence of accuracy" in result.stdout
    for view in ("novelty", "stories", "evaluation", "experiment_summary", "stoplist_evaluation"):
        assert Database("nmsql-demo.duckdb").query(f"from {view} limit 1").rows
