"""The parts of an item, each with the earlier parts that cover it and its new words marked."""

import json
import re
from dataclasses import dataclass
from functools import cached_property

from nmsql.results.marks import Piece, joined
from nmsql.site.pages.visit import Row, Visit

# Longer parts are shown unmarked, since marking takes time in proportion.
LONGEST_MARKED = 10_000
# Where more than this share of a part's terms are new, marking them all would say nothing.
MOSTLY_NEW = 0.6
PARTS_TO_A_PAGE = 60


@dataclass(frozen=True)
class Cover:
    item: Row
    text: str
    # Where it stands in its document's page.
    link: str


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
        return _marked(self.visit, self.text, [cover.text for cover in self.covers])

    @property
    def highlights(self) -> list[Piece]:
        """What a reader should look at: the new words of an update, or the figures of a part that is nearly all new."""
        if self.verdict != "new":
            return [Piece(self.text, "plain")]
        kinds = [piece.kind for piece in self.differences]
        if kinds.count("new") <= MOSTLY_NEW * (len(kinds) - kinds.count("plain")):
            return joined(self.differences)
        return joined(each if re.search(r"\d", each.text) else Piece(each.text, "plain") for each in self.differences)

    def compared(self) -> list[tuple[Cover, list[Piece]]]:
        """Each cover, with the terms that this part lacks as new."""
        return [(cover, joined(_marked(self.visit, cover.text, [self.text]))) for cover in self.covers]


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


def _marked(visit: Visit, text: str, others: list[str]) -> list[Piece]:
    if max(map(len, [text, *others])) > LONGEST_MARKED:
        return [Piece(text, "plain")]
    return visit.marker.mark(text, others)
