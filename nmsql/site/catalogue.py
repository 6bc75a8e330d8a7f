"""What a snapshot shows in Datasette: its tables with their descriptions, and the saved queries."""

import html
import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from nmsql.resources import sql_path

DIALECT = (
    "Queries here are in SQLite's dialect, and run on a read-only snapshot. "
    "The nmsql query command speaks DuckDB's, on the database itself."
)
HIDDEN = ("facts", "markers", "parts", "periods", "search", "sources", "streams", "terms")
SETTINGS = {
    "allow_download": False,
    # A page is stale as soon as there is a new snapshot.
    "default_cache_ttl": 0,
    "default_page_size": 50,
    "facet_time_limit_ms": 5000,
    # Datasette would otherwise cut a long download short.
    "max_csv_mb": 0,
    # Enough that a few slow queries leave the pages quick.
    "num_sql_threads": 6,
    "sql_time_limit_ms": 20_000,
    # Suggesting them takes a query for each column. The common ones are linked from each table's description.
    "suggest_facets": False,
}


@cache
def _described() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("tables.toml").read_text(encoding="utf-8"))


def copied_views() -> list[str]:
    """The views that are small enough to copy whole. A snapshot rebuilds the others from compact tables."""
    return [name for name, table in _described()["tables"].items() if not table.get("rebuilt")]


def facets(table: str) -> list[str]:
    return _described()["tables"].get(table, {}).get("facets", [])


def metadata(columns: dict[str, list[str]]) -> dict[str, Any]:
    """Datasette's metadata for a snapshot whose tables have these columns."""
    tables: dict[str, Any] = {f"site_{name}": {"hidden": True} for name in HIDDEN}
    for name, table in _described()["tables"].items():
        meanings = _described()["columns"] | table.get("columns", {})
        described = {column: meanings[column] for column in columns.get(name, []) if column in meanings}
        tables[name] = {"description": table["description"], "columns": described}
        if "item" in described:
            tables[name] |= {"fts_table": "site_search", "fts_pk": "item"}
    return {"description": DIALECT, "tables": tables, "queries": _saved_queries()}


def _saved_queries() -> dict[str, dict[str, str]]:
    """Each file opens with a comment: a title, and then what one row is."""
    queries = {}
    for file in sorted(sql_path("site/saved").glob("*.sql")):
        title, description, query = file.read_text(encoding="utf-8").split("\n", 2)
        described = re.sub("`(.*?)`", r"<code>\1</code>", html.escape(f"{description[3:]} {DIALECT}"))
        queries[file.stem] = {"title": title[3:], "description_html": described, "sql": query.strip()}
    return queries
