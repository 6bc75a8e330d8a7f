"""The parts of an item, each with the earlier parts that cover it and its new words marked."""

import json
import re
from dataclasses import dataclass
from functools import cached_property

from nmsql.results.marks import Piece, joined
from nmsql.site.pages.visit import LONGEST_MARKED, Row, Visit

# A part updates an earlier one that has this share of its terms. Below it, marking every new word would say nothing.
CLOSE_SHARE = 0.4
# A further cover is shown if it accounts for this many more terms.
TELLING_TERMS = 3
PARTS_TO_A_PAGE = 50


@dataclass(frozen=True)
class Cover:
    item: Row
    text: str
    # Where it stands in its document's page.
    link: str


Compared = tuple[Cover, list[Piece]]


@dataclass
class Passage:
    visit: Visit
    part: Row
    document: int

    @cached_property
    def text(self) -> str:
        return self.visit.text(self.document)[self.part["start"] : self.part["stop"]]

    @property
    def verdict(self) -> str:
        """A part that says nothing, such as a byline, is `silent`."""
        if self.part["score"] is None:
            return "silent"
        return "new" if self.part["score"] > self.visit.cut else "known"

    @cached_property
    def covers(self) -> list[Cover]:
        covers = []
        for key, sentence, start, stop in json.loads(self.part["covers"] or "[]"):
            [item] = self.visit.rows("covering_item", item=key)
            link = self.visit.link("document", topic=item["topic"], id=item["document_id"], at=sentence or None)
            covers.append(Cover(item, self.visit.text(item["document"])[start:stop], f"{link}#s{sentence}"))
        return covers

    @cached_property
    def differences(self) -> list[Piece]:
        """Every term that no cover has is new."""
        return self._marked(self.text, [cover.text for cover in self.covers])

    @property
    def highlights(self) -> list[Piece]:
        """What a reader should look at: the words that an update changes, or else the figures that are new."""
        if self.verdict != "new":
            return [Piece(self.text, "plain")]
        if self.covers and self._is_close(self.covers[0]):
            return joined(self.differences)
        spans = self.visit.marker.spans(self.text)
        figures = {self.text[start:stop] for start, stop, term in spans if _is_figure(self.text[start:stop], term)}
        return joined(each if each.text in figures else Piece(each.text, "plain") for each in self.differences)

    def compared(self) -> tuple[list[Compared], list[Compared]]:
        """The covers that account for much of this part, and the rest. In each, the terms that it lacks are new."""
        telling: list[Compared] = []
        rest: list[Compared] = []
        unsaid = self._terms(self.text)
        for cover in self.covers:
            said = unsaid & self._terms(cover.text)
            is_telling = len(said) >= TELLING_TERMS if telling else self.verdict == "known" or self._is_close(cover)
            (telling if is_telling else rest).append((cover, joined(self._marked(cover.text, [self.text]))))
            unsaid -= said if is_telling else set()
        return telling, rest

    def _marked(self, text: str, others: list[str]) -> list[Piece]:
        # Against a text too long to read, every word would pass for new.
        is_readable = all(len(other) <= LONGEST_MARKED for other in others)
        return self.visit.marker.mark(text, others) if is_readable else [Piece(text, "plain")]

    def _is_close(self, cover: Cover) -> bool:
        terms = self._terms(self.text)
        return len(terms & self._terms(cover.text)) >= CLOSE_SHARE * len(terms)

    def _terms(self, text: str) -> set[str]:
        return {term for _, _, term in self.visit.marker.spans(text)}


def _is_figure(text: str, term: str) -> bool:
    """Figures have digits in their terms however they are spelt. A spelt-out one or two is seldom the news."""
    return bool(re.search(r"\d", text) or (re.search(r"\d", term) and term not in ("1", "2")))


def passages(visit: Visit, first: Row, last: int, above: float | None, limit: int, offset: int = 0) -> list[Passage]:
    """The parts of a document's items, from the item `first` to the key `last`."""
    parts = visit.rows("parts", first=first["item"], last=last, above=above, limit=limit, offset=offset)
    return [Passage(visit, part, first["document"]) for part in parts]


def shortened(pieces: list[Piece], width: int) -> list[Piece]:
    """At most about `width` columns of a text. A long lead-in to the first new word is left out."""
    lead = next((at for at, piece in enumerate(pieces) if piece.kind == "new"), 0)
    before = "".join(piece.text for piece in pieces[:lead])
    if columns(before) > 0.75 * width and columns("".join(piece.text for piece in pieces)) > width:
        pieces = [Piece("…" + clipped(before[::-1], width // 3)[::-1], "plain"), *pieces[lead:]]
    kept: list[Piece] = []
    for piece in pieces:
        kept.append(Piece(clipped(piece.text, width), piece.kind))
        if kept[-1].text != piece.text:
            return [*kept, Piece("…", "plain")]
        width -= columns(piece.text)
    return kept


def clipped(text: str, width: int) -> str:
    """The start of a text, cut between words where it has spaces."""
    fitting = text[: max(width, 0)]
    fitting = fitting[: len(fitting) * width // max(columns(fitting), width, 1)]
    return text if len(fitting) == len(text) else re.sub(r"(?<=\s)[!-~]{1,30}$", "", fitting).rstrip()


def columns(text: str) -> int:
    """Near enough: a Chinese character is three bytes, and two columns wide."""
    return (len(text) + len(text.encode())) // 2
