"""The snapshot under Datasette's own pages: the same rows as the database, search, and saved queries."""

import json
from datetime import datetime

import pytest

from nmsql.site import catalogue


def rows(site, path, **arguments):
    response = site.get(f"/news{path}.json", params={"_shape": "array", **arguments})
    assert response.status_code == 200, response.text
    return response.json()


def plain(value):
    if isinstance(value, list):
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    if isinstance(value, bool | int | float):
        return round(float(value), 9)
    return str(value) if isinstance(value, datetime) else value


def test_each_view_has_the_databases_rows_under_the_same_name(news, site):
    views = news.query("select view_name from duckdb_views() where schema_name = 'main' and not internal")
    names = set(views.column("view_name")) - {"term_evidence"}
    assert {"novelty", "term_item", "evaluation", "stories"} < names
    for name in names:
        expected = news.query(f"from {name}")
        found = rows(site, "", sql=f"select * from {name}")
        ours, theirs = (
            sorted(repr([plain(row[column]) for column in expected.columns]) for row in table)
            for table in (found, expected)
        )
        assert ours == theirs, name
        assert site.get(f"/news/{name}.json?_size=1").json()["filtered_table_rows_count"] == len(expected), name


def test_every_table_and_column_is_described(site):
    tables = site.get("/-/metadata.json").json()["databases"]["news"]["tables"]
    listed = rows(site, "", sql="select name from sqlite_master where type in ('table', 'view')")
    for name in (row["name"] for row in listed if not row["name"].startswith("site_")):
        assert site.get(f"/news/{name}?_size=1").status_code == 200
        assert tables[name]["description"].startswith("One row")
        assert set(rows(site, "", sql=f"select * from {name} limit 1")[0]) == set(tables[name]["columns"]), name


@pytest.mark.parametrize(
    ("words", "ids"),
    [
        ("湛江", "a b c d"),
        ("台风", "a b c d e"),
        ("颱風 港口", "c"),
        ("台风景", ""),
        ("ferry", "boats"),
        ("OFFERING 48", "raise"),
        ('"42 crowns"', "bid copy"),
        ('"crowns 42"', ""),
        ("stranded", "boats"),
        ('ferry* (^-"', "boats"),
        ("NOT ferry", ""),
        ("?!", ""),
    ],
)
def test_search_finds_chinese_words_and_english_stems(site, words, ids):
    assert [row["id"] for row in rows(site, "/novelty", _search=words, run="default")] == ids.split()
    assert sorted(row["id"] for row in rows(site, "/documents", _search=words)) == ids.split()
    assert site.get("/news/-/search", params={"q": words}).text.count("<article") == len(ids.split())


def test_filters_and_facets_work_on_rebuilt_views(news, site):
    expected = news.query("select id from term_item where term = '港口' order by id").column("id")
    assert sorted(row["id"] for row in rows(site, "/term_item", term="港口")) == expected != []
    assert [row["id"] for row in rows(site, "/stories", run="default", repeats__gte=2)] == ["a"]
    facet = site.get("/news/novelty.json?run=default&_facet=topic").json()["facet_results"]["topic"]
    assert {each["value"]: each["count"] for each in facet["results"]} == {"台风": 5, "Dairy": 4}


@pytest.mark.parametrize("name", catalogue.metadata({})["queries"])
def test_saved_queries_find_rows(site, name):
    assert rows(site, f"/{name}", id="a", words="湛江")


@pytest.mark.parametrize("path", ["/news", "/news?sql=select+1", "/news?sql=select+none", "/news/latest_news"])
def test_each_query_box_names_its_dialect(site, path):
    assert "SQLite" in site.get(path).text.partition("<body")[2].partition('<form class="sql"')[0]
