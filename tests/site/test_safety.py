"""Users' text stays text, and a visitor can read the snapshot and nothing else."""

import csv
import io
import socket
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

from nmsql import Database, NmsqlError
from nmsql.site.pages.routes import PAGES

MARKUP = "\"'><blink onx=1>]]></title></svg>{{7*7}}&amp;"
URLS = ["javascript:alert(1)", " JaVaScRiPt:alert(1)", "data:text/html,x", "file:///x", "//example.invalid/"]
FORMULAS = ["=1+1", "+1+1", "-1+1", "@SUM(1)", '=A1,"b"\n=2+2', "＝1+1"]


class Tags(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.found = []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.found.append((tag, dict(attributes)))


@pytest.fixture(scope="module")
def hostile(tmp_path_factory, published):
    database = Database(tmp_path_factory.mktemp("hostile") / "news.duckdb")
    row = {"topic": MARKUP, "title": MARKUP, "source": MARKUP, "text": f"Port shut {MARKUP}\x0b\x01.", "novel": 1}
    urls = [f"https://example.invalid/{MARKUP}", *URLS]
    rows = [row | {"id": f"{MARKUP}{at}", "url": url, "novel": at != 1} for at, url in enumerate(urls)]
    rows += [row | {"id": str(at), "topic": "sums", "text": text, "url": URLS[0]} for at, text in enumerate(FORMULAS)]
    database.ingest(rows)
    database.score(MARKUP)
    return published(database)


@pytest.mark.parametrize("path", [*(f"-/{name}" for name in PAGES if name != "feed.atom"), "novelty", "stories"])
def test_text_is_escaped_and_only_web_addresses_are_links(hostile, path):
    arguments = {"topic": MARKUP, "id": f"{MARKUP}2", "q": MARKUP, "show": "all"} if "-" in path else {}
    response = hostile.get(f"/news/{path}", arguments)
    assert response.status_code == 200
    for tag, attributes in Tags(response.text).found:
        assert tag != "blink" and "onx" not in attributes
        link = attributes.get("href") or "/"
        assert link.startswith(("/", "#", "?", "http://", "https://")) and not link.startswith("//")
    assert ("&lt;blink" in response.text) == (path != "-/stoplists")


def test_the_feed_is_well_formed_whatever_the_text(hostile):
    feed = ElementTree.fromstring(hostile.get("/news/-/feed.atom").content)
    assert {entry.findtext("{*}title") for entry in feed.iterfind("{*}entry")} == {MARKUP}
    assert all(link.get("href").startswith("http") for link in feed.iterfind(".//{*}link"))


@pytest.mark.parametrize(
    "path",
    [
        "/novelty.csv?topic=sums",
        "/novelty.csv?topic=sums&_stream=on&_dl=on",
        "/novelty.csv?topic=sums&_size=max&_labels=on",
        "/documents.csv?topic=sums&_stream=on",
        ".csv?sql=select+text+from+documents+where+topic='sums'",
    ],
)
def test_csv_is_inert_in_a_spreadsheet(hostile, path):
    content = hostile.get(f"/news{path}").content.decode()
    assert content.startswith("\ufeff")
    rows = csv.DictReader(io.StringIO(content[1:], newline=""))
    assert [row["text"] for row in rows] == [f"'{formula}" for formula in FORMULAS]


def test_csv_defuses_headings_and_leaves_numbers(hostile):
    assert hostile.get("/news.csv", {"sql": 'select -1.5 as "=1+1"'}).content.decode() == "\ufeff'=1+1\r\n-1.5\r\n"


def test_a_streamed_csv_is_whole(database, published):
    database.ingest(f"={number}+台风" for number in range(2500))
    lines = published(database).get("/news/documents.csv?_stream=on&_col=text").content.decode().splitlines()
    assert [line.partition(",")[2] for line in lines[1:]] == [f"'={number}+台风" for number in range(2500)]


@pytest.mark.parametrize(
    "query",
    [
        "delete from novelty",
        "with x as (select 1) delete from novelty",
        "attach ':memory:' as other",
        "select * from pragma_database_list",
        "select * from pragma_database_list()",
        "select load_extension('none')",
        "select readfile('none')",
    ],
)
def test_sql_only_reads_the_snapshot(site, query):
    assert site.get("/news.json", params={"sql": query}).status_code == 400
    assert site.get("/news/novelty.json?id=boats").json()["rows"]


@pytest.mark.parametrize(
    "path",
    ["/news.db", "/-/databases", "/-/databases.json", "/-/threads", "/_internal", "/news/-/static/..%2Ftables.toml"],
)
def test_no_route_leads_to_the_servers_files(site, path):
    assert site.get(path, follow_redirects=True).status_code in (403, 404)


def test_a_mistyped_query_prints_no_traceback(news, serving, capfd):
    with serving(news) as site:
        # More than the pipe of the server's output would hold.
        assert [site.get("/news?sql=from+novelty").status_code for _ in range(5)] == [400] * 5
    assert "Traceback" not in capfd.readouterr().err


def test_no_page_says_where_the_files_are(news, site):
    for path in ["/.json", "/news.json", "/-/metadata", "/-/settings", "/-/plugins", "/-/versions", "/news/site_facts"]:
        assert news.path.parent.name not in site.get(path).text, path


def test_the_site_takes_only_reads_addressed_to_this_machine(site):
    assert site.post("/news").status_code == 405
    assert site.get("/", headers={"host": "example.invalid"}).status_code == 403
    assert site.get("/", headers={"host": "localhost:1"}).status_code == 200
    assert site.base_url.host == "127.0.0.1"


@pytest.mark.parametrize("path", ["/", "/news", "/news/novelty"])
def test_the_browser_is_told_to_load_nothing_from_outside(site, path):
    policy = site.get(path).headers["content-security-policy"]
    assert policy.startswith("default-src 'none'") and "http" not in policy and "*" not in policy


def test_a_port_in_use_is_reported(news):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(NmsqlError, match=r"in use.*--port"):
        news.serve(taken.getsockname()[1])
