"""What a monitor reads: the latest news, the topics, and a topic's timeline and feed."""

import json
import uuid

from nmsql.site.pages import activity, cards
from nmsql.site.pages.visit import Page, Refusal, Row, Visit

TOPICS_AT_HOME = 12
TOPICS_TO_A_PAGE = 50
FEED_ENTRIES = 50


def home(visit: Visit) -> Page:
    if not visit.runs:
        return Page("unscored.html", {})
    run = visit.run
    found = cards.keys(visit, "run_items", "new", run["first_item"], run["last_item"])
    context = {
        "listing": cards.listing(visit, found),
        "topics": visit.rows("topics", run=run["run"], name="", limit=TOPICS_AT_HOME, offset=0),
        "latest_day": visit.row("latest_day", run=run["run"]),
    }
    return Page("home.html", context)


def topics(visit: Visit) -> Page:
    if not visit.runs:
        return Page("unscored.html", {})
    name = visit.arguments.get("name", "").strip()
    rows = visit.rows("topics", run=visit.run["run"], name=name, **visit.window(TOPICS_TO_A_PAGE))
    return Page("topics.html", {"topics": visit.paged(rows, TOPICS_TO_A_PAGE), "name": name})


def timeline(visit: Visit) -> Page:
    topic, show = asked_topic(visit), visit.arguments.get("show") or "new"
    filters = {
        "source": visit.arguments.get("source") or None,
        "since": visit.day("since"),
        "until": visit.day("until"),
    }
    periods = visit.rows("periods", stream=topic["stream"], cut=visit.cut, is_own=visit.is_own_threshold, **filters)
    first, last = (periods[0]["first_item"], periods[-1]["last_item"]) if periods else (1, 0)
    query = "source_items" if filters["source"] else "stream_items"
    found = cards.keys(visit, query, show, first, last, stream=topic["stream"], source=filters["source"])
    unit, bars = activity.bars(periods)
    context = {
        "topic": topic,
        "show": show,
        "listing": cards.listing(visit, found),
        "sources": visit.rows("sources", stream=topic["stream"]),
        "items": sum(period["items"] for period in periods),
        "novel": sum(period["novel"] for period in periods),
        "unit": unit,
        "bars": bars,
    }
    return Page("topic.html", context | filters)


def feed(visit: Visit) -> Page:
    """A topic's novel items or, with no topic, the run's."""
    run = visit.run
    topic = asked_topic(visit) if "topic" in visit.arguments else None
    query, stream = ("stream_items", topic["stream"]) if topic else ("run_items", None)
    found = cards.keys(visit, query, "new", run["first_item"], run["last_item"], stream=stream, limit=FEED_ENTRIES)
    items = [cards.item(visit, key) for key in found]

    def urn(*names: str) -> str:
        """The same wherever and whenever the site is served, so that a reader shows no entry twice."""
        return uuid.uuid5(uuid.NAMESPACE_URL, json.dumps(["nmsql", visit.name, run["run"], *names])).urn

    entries = [cards.Entry(item, cards.excerpt(visit, item)) for item in items]
    return Page("feed.xml", {"topic": topic, "entries": entries, "urn": urn})


def asked_topic(visit: Visit) -> Row:
    name = visit.arguments.get("topic", "")
    if not (topic := visit.row("stream", run=visit.run["run"], topic=name)):
        raise Refusal(404, f"There is no topic called “{name}”.")
    return topic
