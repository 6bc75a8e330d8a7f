"""The docs against the product. `python tests/test_docs.py` rewrites the command reference."""

import re
import shlex
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from nmsql.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
REFERENCE = ROOT / "docs/commands.md"


def contexts(command=main, name="nmsql", parent=None):
    context = click.Context(command, parent, name, terminal_width=100, **command.context_settings)
    yield context
    for child_name, child in getattr(command, "commands", {}).items():
        yield from contexts(child, child_name, context)


def reference():
    sections = [f"## {context.command_path}\n\n```\n{context.get_help()}\n```\n" for context in contexts()]
    return "\n".join(
        ["# Commands\n\nEach command's `--help`. `python tests/test_docs.py` writes this page.\n", *sections]
    )


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


def test_the_command_reference_is_current():
    assert REFERENCE.read_text(encoding="utf-8") == reference(), "run: python tests/test_docs.py"


def test_every_help_has_an_example():
    assert [context.command_path for context in contexts() if "Example" not in context.get_help()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_readme_session_prints_what_it_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("COLUMNS", raising=False)
    [rows], [session] = examples("README.md", "csv"), examples("README.md", "console")
    Path("news.csv").write_text(rows, encoding="utf-8")
    for step in session.split("$ nmsql ")[1:]:
        command, _, shown = step.partition("\n")
        result = CliRunner().invoke(main, shlex.split(command))
        assert result.exit_code == 0 and result.stdout.endswith(shown)


def test_the_python_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    [code] = examples("docs/python.md", "python")
    exec(code, {})


def test_the_schema_page_has_the_views_columns_and_queries_that_run(database):
    database.ingest(["Port strike ends", "Port strike ends"])
    database.score()
    rows = re.findall(r"^\| `(\w+)` \| .* \| `(.*)` \|$", (ROOT / "docs/schema.md").read_text("utf-8"), re.MULTILINE)
    assert rows
    for view, columns in rows:
        assert ", ".join(database.query(f"from {view}").columns) == columns
    [queries] = examples("docs/schema.md", "sql")
    assert [len(database.query(query)) for query in queries.split(";")[:-1]] == [0, 1]


if __name__ == "__main__":
    REFERENCE.write_text(reference(), encoding="utf-8")
