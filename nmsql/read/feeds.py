"""Saved RSS and Atom feeds. Nothing is fetched: feedparser is handed bytes, never a name."""

import io
import re
from html.parser import HTMLParser
from typing import Any

import feedparser

from nmsql.read.limits import MAX_CELL_CHARACTERS, TOO_LONG
from nmsql.read.options import Options
from nmsql.read.originals import Spans
from nmsql.read.records import records_sheet
from nmsql.read.sheet import InputError, Sheet

# Tags inside CDATA and comments are only text, so those are matched too, and passed over.
_LANDMARK = re.compile(
    rb"<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)|(?P<entity><!ENTITY)"
    rb"|<(?P<closing>/)?(?:atom:|rss:)?(?P<tag>item|entry)(?:\s[^<>]*?)?(?P<empty>/)?>",
    re.DOTALL | re.IGNORECASE,
)
_BLOCK = re.compile("address|article|blockquote|br|d[dt]|div|figcaption|h[1-6r]|li|p|pre|section|tr")


def read_feed(data: bytes, options: Options) -> Sheet:
    data = re.sub(rb"""\A\s*(<\?xml[^>]*?encoding=["'])[\w.-]+""", rb"\1UTF-8", data)
    spans = _entry_spans(data)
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
        if start is not None and (mark["closing"] or mark["empty"]):
            spans.append((start, mark.end()))
            # Room for a text at the limit in four-byte characters.
            if mark.end() - start > 5 * MAX_CELL_CHARACTERS:
                raise InputError(TOO_LONG, len(spans), "entry")
            start = None
    if start is not None:
        raise InputError("it is never closed. The feed may have been cut short.", len(spans) + 1, "entry")
    return spans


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
    parser = _MarkupRemover()
    parser.feed(detail.get("value", ""))
    parser.close()
    lines = (re.sub(r"[ \xa0]+", " ", line).strip() for line in "".join(parser.pieces).split("\n"))
    return "\n".join(filter(None, lines))


class _MarkupRemover(HTMLParser):
    """Keeps what a browser would show, with a line to each paragraph."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._is_hidden = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)
        self._is_hidden = tag in ("script", "style")

    def handle_endtag(self, tag: str) -> None:
        self._is_hidden = False
        self.pieces.append("\n" if _BLOCK.fullmatch(tag) else " " if tag in ("td", "th") else "")

    def handle_data(self, data: str) -> None:
        if not self._is_hidden:
            self.pieces.append(re.sub(r"[\t\r\n]", " ", data))
