"""Searching a run's items."""

from nmsql.results.marks import Piece, joined
from nmsql.site import search
from nmsql.site.pages import cards
from nmsql.site.pages.news import asked_topic
from nmsql.site.pages.passages import shortened
from nmsql.site.pages.visit import Page, Row, Visit

# Counting further would take as long as the commonest word is common.
MOST_COUNTED = 1000
# How far into a text its excerpt is looked for.
CHARACTERS_SCANNED = 5000


def results(visit: Visit) -> Page:
    if not visit.runs:
        return Page("unscored.html", {})
    query, show = visit.arguments.get("q", "").strip(), visit.arguments.get("show") or "all"
    topic = asked_topic(visit) if "topic" in visit.arguments else None
    # A topic that the run has not reached has no range of keys, and so no results.
    within = topic or visit.run
    first, last = within["first_item"] or 1, within["last_item"] or 0
    values = {"expression": search.expression(query), "stream": topic and topic["stream"], "limit": MOST_COUNTED + 1}
    found = cards.keys(visit, "found_items", show, first, last, **values)
    entries = [_entry(visit, cards.item(visit, key), query) for key in found[: cards.ITEMS_TO_A_PAGE]]
    context = {"query": query, "show": show, "topic": topic, "listing": cards.listing(visit, found, entries)}
    return Page("search.html", context | {"count": len(found), "most_counted": MOST_COUNTED})


def _entry(visit: Visit, item: Row, query: str) -> cards.Entry:
    text = visit.text(item["document"])[item["start"] : min(item["stop"], item["start"] + CHARACTERS_SCANNED)]
    pieces: list[Piece] = []
    at = 0
    for start, stop in search.hits(text, query, reach=cards.EXCERPT_COLUMNS):
        pieces += [Piece(text[at:start], "plain"), Piece(text[max(at, start) : stop], "new")]
        at = stop
    pieces = joined(piece for piece in [*pieces, Piece(text[at:], "plain")] if piece.text)
    match = None if item["is_novel"] else cards.match(visit, item)
    return cards.Entry(item, shortened(pieces, cards.EXCERPT_COLUMNS * 2 // 3), match=match)
