"""The site's own pages."""

import html
import re

import feedparser
import pytest

from nmsql import Database
from nmsql.evaluate.charts import pr_chart

PAGES = ["news", "topics", "search?q=x", "evaluation", "stoplists"]


def page(site, name, **arguments):
    response = site.get(f"/news/-/{name}", params=arguments)
    assert response.status_code == 200, response.text
    return response.text


def titles(text):
    return re.findall(r"<h[23] lang[^>]*><a [^>]*>(.*?)</a>", text)


def links(text, pattern='<a [^>]*?href="(/[^"#]*)'):
    return [html.unescape(link) for link in re.findall(pattern, text)]


def test_home_has_the_latest_news_first_and_counts_it(site):
    home = site.get("/").text
    assert titles(home) == ["Milk stranded", "Second bid", "First bid", "天气", "港口受损", "登陆"]
    assert "<b>6</b> of 9 documents in 2 topics" in home


def test_a_timeline_marks_what_is_new_and_folds_repeats(site):
    assert "offered <mark>48</mark> crowns" in page(site, "topic", topic="Dairy")
    storm = page(site, "topic", topic="台风")
    assert re.search(r"<b>2 repeats</b> · <bdi[^>]*>乙报</bdi> · last <time[^>]*>4 Mar 2025", storm)
    assert "<title>2 Mar 2025: 0 new, 1 repeat</title>" in storm


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({}, "天气 港口受损 登陆"),
        ({"show": "repeats"}, "再转载 转载"),
        ({"source": "甲报"}, "天气 登陆"),
        ({"since": "2025-03-02", "until": "2025-03-03", "show": "all"}, "港口受损 转载"),
        ({"since": "2026-01-01"}, ""),
        ({"threshold": 1}, ""),
    ],
)
def test_a_timeline_is_filtered(site, filters, expected):
    assert titles(page(site, "topic", topic="台风", **filters)) == expected.split()


def test_a_threshold_is_offered_only_where_the_scores_hold(site):
    assert "<b>2 repeats</b>" in page(site, "topic", topic="台风", threshold=0.3)
    assert 'id="threshold"' in page(site, "topic", topic="台风")
    fixed = page(site, "topic", topic="台风", run="paper", threshold=1)
    assert 'id="threshold"' not in fixed and "do not hold at 1" in fixed and "登陆" in titles(fixed)


def test_an_item_stands_beside_what_covers_it(site):
    comparison = page(site, "item", topic="Dairy", id="raise").partition("Beside what came before")[2]
    assert re.findall(r"<mark>(\d+)</mark>", comparison)[:2] == ["48", "42"]


@pytest.mark.parametrize("run", ["default", "sentences"])
def test_a_document_dims_known_sentences_and_links_to_where_they_were_said(site, run):
    text = page(site, "document", topic="台风", id="c", run=run)
    first, second = links(text, 'class="known" href="([^"]*)')
    assert (first[-3:], second[-3:]) == ("#s0", "#s1")
    assert "全市中小学停课一天" in site.get(second).text
    assert '<span id="s2" class="new">' in text


def test_evaluation_draws_the_shared_chart_and_leads_to_the_mistakes(news, site):
    text = page(site, "evaluation")
    curves = {run: list(news.query("from evaluation where run = ?", [run])) for run in ("default", "paper")}
    baselines = {row["run"]: row for row in news.query("from baseline where run != 'sentences'")}
    assert pr_chart(curves, baselines) in text and pr_chart(curves, baselines, redundancy=True) in text
    for kind, title in (("lost", "再转载"), ("missed", "天气")):
        assert (link := f"/news/-/mistakes?run=default&kind={kind}") in links(text)
        assert titles(site.get(link).text) == [title]


def test_stop_lists_are_ranked_and_their_cuts_compared(news, site):
    text = page(site, "stoplists")
    scores = news.query("select f from stoplist_evaluation order by rank").column("f")
    assert re.findall(r'"figure strong">(.*?)<', text)[:3] == [f"{f:.3f}" for f in scores]
    assert "Without a list" in text and "With the list" in text


def test_the_feed_has_a_topics_novel_items(site):
    feed = feedparser.parse(page(site, "feed.atom", topic="台风"))
    assert (feed.version, feed.bozo) == ("atom10", False)
    assert [entry.title for entry in feed.entries] == ["天气", "港口受损", "登陆"]
    assert "港口损失约3亿元" in feed.entries[1].summary and "港口受损" in site.get(feed.entries[1].link).text


def test_every_kind_of_link_between_pages_leads_somewhere(site):
    seen, waiting = set(), ["/", "/news/novelty"]
    while waiting:
        link = waiting.pop()
        # One address is followed for each page, run and set of arguments.
        if (kind := re.sub(r"(?<!run)=[^&]*", "", link)) not in seen and link.count("&") < 3:
            seen.add(kind)
            response = site.get(link)
            assert response.status_code == 200, link
            waiting += [each for each in links(response.text) if "/-/" in each and "run=paper" not in each]
    assert {kind.partition("?")[0].rpartition("/")[2] for kind in seen} >= {"item", "document", "mistakes", "feed.atom"}


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("topic?topic=none", 404),
        ("item?topic=Dairy&id=none", 404),
        ("news?run=none", 404),
        ("stoplists?list=none", 404),
        ("news?threshold=nan", 400),
        ("news?before=-1", 400),
        (f"topics?page={'9' * 30}", 400),
        ("topic?topic=Dairy&since=yesterday", 400),
        ("topic?topic=Dairy&show=none", 400),
        ("mistakes?kind=none", 400),
        ("item?topic=Dairy&id=bid&page=9&repeats=9", 200),
        ("search?q=%00%ff", 200),
        ("topics?self=1&to=2&name=%25", 200),
    ],
)
def test_a_wrong_address_is_explained(site, address, status):
    response = site.get(f"/news/-/{address}")
    assert response.status_code == status and 'class="masthead"' in response.text


def test_paging_reaches_each_undated_item_once(database, published):
    database.ingest({"title": f"T{number}", "text": f"Item {number}"} for number in range(60))
    database.score(profile="paper")
    site, found, link = published(database), [], ["/news/-/topic?topic=default&show=all"]
    while link:
        text = site.get(link[0]).text
        found += titles(text)
        link = links(text, 'rel="next" href="([^"]*)')
    assert found == [f"T{number}" for number in reversed(range(60))]


def test_empty_and_unscored_databases_say_what_to_do(database, published):
    def home():
        site = published(database)
        for path in ["", "/novelty", "/term_item", "/evaluation", *(f"/-/{name}" for name in PAGES)]:
            assert site.get(f"/news{path}").status_code == 200, path
        return site.get("/").text

    database.ingest([])
    assert "No documents yet" in home()
    database.ingest(["Port strike ends"])
    assert "1 document, not scored yet" in home()
    database.score()
    database.ingest(["Bridge reopens"])
    assert "1 document waits to be scored" in home()


@pytest.mark.parametrize("name", ["新闻 2025.03 #%&'", "-", "_internal"])
def test_odd_names_topics_and_ids_have_pages(tmp_path, published, name):
    database, odd = Database(tmp_path / f"{name}.duckdb"), ["..", "a/b?c#d", "x:1", "50% + 1&", "《台风》"]
    database.ingest({"topic": each, "id": each, "text": f"Report {number}."} for number, each in enumerate(odd))
    database.score(level="sentence", profile="paper")
    site = published(database)
    found = set(links(site.get("/").text)) | set(links(site.get("/").text, '<link [^>]*href="([^"]*)'))
    assert sum("/-/item?" in link for link in found) == len(odd)
    assert [link for link in found if site.get(link).status_code != 200] == []
