"""Saved RSS and Atom feeds. Nothing is fetched: feedparser is handed bytes, never a name."""

import html
import io
import re
from itertools import pairwise
from typing import Any

import feedparser

from nmsql.read.faults import InputError
from nmsql.read.limits import MAX_ROW_BYTES, MAX_TAGS, TOO_BIG
from nmsql.read.options import Options
from nmsql.read.originals import Spans
from nmsql.read.records import records_sheet
from nmsql.read.sheet import Sheet

# Tags inside CDATA and comments are only text, so those are matched too, and passed over.
_LANDMARK = re.compile(
    rb"<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)|(?P<entity><!ENTITY)"
    rb"|<(?P<closing>/)?(?:atom:|rss:)?(?P<tag>item|entry)(?:\s[^<>]*+|/)?>",
    re.DOTALL | re.IGNORECASE,
)
# html.parser takes quadratic time over unclosed tags in many of the Pythons that we run on.
_MARKUP = re.compile(
    r"<(script|style)\b.*?(?:</\1\s*>|\Z)|<!--.*?(?:-->|\Z)|<[!?][^<>]*+>"
    r"""|</?(?P<tag>[a-z][\w:-]*+)(?:"[^"<]*+"|[^<>])*+>""",
    re.IGNORECASE,
)
_BLOCK = re.compile("address|article|blockquote|br|d[dt]|div|figcaption|h[1-6r]|li|p|pre|section|tr")


def read_feed(data: bytes, options: Options) -> Sheet:
    data = re.sub(rb"""\A\s*(<\?xml[^>]*?encoding=["'])[\w.-]+""", rb"\1UTF-8", data)
    spans = _entry_spans(data)
    _check_sizes(data, spans)
    try:
        feed = feedparser.parse(
            io.BytesIO(data),
            response_headers={"content-type": "application/xml; charset=utf-8"},
            resolve_relative_uris=False,
            sanitize_html=False,
        )
        outlet = _plain(feed.feed.get("title_detail"))
        records = [_record(entry, outlet) for entry in feed.entries]
    except (ValueError, ArithmeticError, LookupError, AssertionError) as error:
        # The lenient parsers let these escape on broken markup.
        raise InputError(f"the feed is damaged ({error}).") from None
    if not feed.get("version") and not feed.entries:
        raise InputError("it is not an RSS or Atom feed. If it has another format, name that with --input-format.")
    if len(feed.entries) != len(spans):
        line = getattr(feed.get("bozo_exception"), "getLineNumber", lambda: None)()
        raise InputError("the feed is damaged: some of its entries cannot be read.", line, "line")
    head, tail = (data[: spans[0][0]], data[spans[-1][1] :]) if spans else (data, b"")
    return records_sheet(records, options, "entry", lambda: Spans("feed", data, spans, head, tail))


def _entry_spans(data: bytes) -> list[tuple[int, int]]:
    """Where each entry is. This also finds what feedparser would forgive or labour over."""
    spans: list[tuple[int, int]] = []
    start = None
    for mark in _LANDMARK.finditer(data):
        if mark["entity"]:
            raise InputError("the feed declares XML entities, which are not expanded. Remove its DOCTYPE.")
        if mark["tag"] and not mark["closing"]:
            if start is not None:
                break
            start = mark.start()
        if start is not None and (mark["closing"] or mark[0].endswith(b"/>")):
            spans.append((start, mark.end()))
            start = None
    if start is not None:
        raise InputError("it is never closed. The feed may have been cut short.", len(spans) + 1, "entry")
    return spans


def _check_sizes(data: bytes, spans: list[tuple[int, int]]) -> None:
    """Of each entry, and of what lies before it or ends the file."""
    for number, (start, stop) in enumerate(pairwise([0, *(stop for _, stop in spans), len(data)]), 1):
        if stop - start > MAX_ROW_BYTES:
            raise InputError(TOO_BIG, number, "entry")
        if data.count(b"<", start, stop) > MAX_TAGS:
            raise InputError(f"it has more than the limit of {MAX_TAGS:,} tags.", number, "entry")


def _record(entry: Any, outlet: str) -> dict[str, Any]:
    title = _plain(entry.get("title_detail"))
    bodies = (*entry.get("content", ()), entry.get("summary_detail"))
    return {
        "text": next(filter(None, map(_plain, bodies)), ""),
        "id": entry.get("id"),
        "published": entry.get("published") or dict.get(entry, "updated"),
        "title": title,
        "source": entry.get("source", {}).get("title") or outlet,
        "link": entry.get("link"),
        "author": entry.get("author"),
        "category": next((tag.get("term") for tag in entry.get("tags", ())), None),
    }


def _plain(detail: Any) -> str:
    if not detail:
        return ""
    if "html" not in detail.get("type", ""):
        return str(detail.get("value", "")).strip()
    text = html.unescape(_MARKUP.sub(_gap, re.sub(r"[\t\r\n]", " ", detail.get("value", ""))))
    lines = (re.sub(r"[ \xa0]+", " ", line).strip() for line in text.split("\n"))
    return "\n".join(filter(None, lines))


def _gap(markup: re.Match[str]) -> str:
    """What a browser leaves in place of a tag, with a line to each paragraph."""
    tag = (markup["tag"] or "").lower()
    return "\n" if _BLOCK.fullmatch(tag) else " " if tag in ("td", "th") else ""
