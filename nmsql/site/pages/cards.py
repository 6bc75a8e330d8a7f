"""Items as they appear in a list: what is new in each, and the repeats folded beneath it."""

import json
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from nmsql.results.marks import Piece
from nmsql.site.pages.passages import columns, passages, shortened
from nmsql.site.pages.visit import Refusal, Row, Visit

ITEMS_TO_A_PAGE = 25
EXCERPT_COLUMNS = 420
MOST_PASSAGES = 4
REPEATS_LISTED = 5
OPENING_CHARACTERS = 500


@dataclass(frozen=True)
class Repeats:
    count: int
    sources: list[str]
    last_seen: str | None
    items: list[Row]


@dataclass(frozen=True)
class Entry:
    item: Row
    excerpt: list[Piece]
    repeats: Repeats | None = None
    # For a repeat, the item that it repeats.
    match: Row | None = None


@dataclass(frozen=True)
class Listing:
    """Each card is a document's entries, in the order that it has them."""

    cards: list[list[Entry]]
    older: str | None
    latest: str | None


def item(visit: Visit, key: int) -> Row:
    [found] = visit.rows("item", item=key, cut=visit.cut, characters=OPENING_CHARACTERS)
    return found


def entry(visit: Visit, key: int) -> Entry:
    found = item(visit, key)
    if not found["is_novel"]:
        return Entry(found, opening(found), match=match(visit, found))
    return Entry(found, excerpt(visit, found), repeats(visit, key, limit=REPEATS_LISTED, offset=0))


def match(visit: Visit, of: Row) -> Row | None:
    return visit.row("covering_item", item=of["match_item"])


def opening(of: Row, width: int = EXCERPT_COLUMNS // 2) -> list[Piece]:
    return shortened([Piece(of["text"], "plain")], width)


def excerpt(visit: Visit, of: Row, width: int = EXCERPT_COLUMNS) -> list[Piece]:
    """The item's first new parts, with a gap shown wherever something is left out."""
    pieces: list[Piece] = []
    stop, room = of["start"], width
    for passage in passages(visit, of, of["item"], visit.cut, MOST_PASSAGES):
        if pieces and columns(passage.text) > room:
            break
        between = visit.text(of["document"])[stop : passage.part["start"]]
        pieces += [
            Piece((" … " if pieces else "… ") if between.strip() else between[:1], "plain"),
            *shortened(passage.highlights, room),
        ]
        stop, room = passage.part["stop"], room - columns(passage.text)
    if not pieces:
        return opening(of, width)
    is_cut = room >= 0 and visit.text(of["document"])[stop : of["stop"]].strip()
    return [*pieces, Piece(" …", "plain")] if is_cut else pieces


def repeats(visit: Visit, key: int, limit: int, offset: int) -> Repeats | None:
    [summary] = visit.rows(
        "repeats", item=key, is_own=visit.is_own_threshold, cut=visit.cut, limit=limit, offset=offset
    )
    if not summary["count"]:
        return None
    sources = [source for source in json.loads(summary["sources"]) if source]
    listed = [item(visit, each) for each in json.loads(summary["items"])]
    return Repeats(summary["count"], sources, summary["last_seen"], listed)


def keys(visit: Visit, query: str, show: str, first: int, last: int, **values: Any) -> list[int]:
    """The keys on the page asked for, newest first, and one more if there is a next page."""
    scores = {"new": (visit.cut, 2), "repeats": (-1, visit.cut), "all": (-1, 2)}
    if show not in scores:
        raise Refusal(400, f"`show` is one of {', '.join(scores)}, not “{show}”.")
    # Counted from the run's first item, a place in the list stays put as news arrives.
    if (before := visit.number("before")) is not None:
        last = min(last, visit.run["first_item"] + before - 1)
    values = {"limit": ITEMS_TO_A_PAGE + 1, "above": scores[show][0], "up_to": scores[show][1]} | values
    return [key for (key,) in visit.rows(query, first=first, last=last, **values)]


def listing(visit: Visit, found: list[int], entries: list[Entry] | None = None) -> Listing:
    shown = found[:ITEMS_TO_A_PAGE]
    entries = [entry(visit, key) for key in shown] if entries is None else entries
    return Listing(
        cards=[list(group)[::-1] for _, group in groupby(entries, lambda each: each.item["document"])],
        older=visit.here(before=shown[-1] - visit.run["first_item"]) if len(found) > len(shown) else None,
        latest=visit.here(before=None) if visit.number("before") is not None else None,
    )
