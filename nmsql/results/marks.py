"""Marking in a text, as the user wrote it, which of its terms some other texts have too."""

import base64
import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from nmsql.resources import sql
from nmsql.text.recipe import Recipe, analyser

if TYPE_CHECKING:
    from nmsql.score.runs import Run
    from nmsql.store.connection import Connection


class Piece(NamedTuple):
    """A stretch of text. It is `plain` where the run sees no term."""

    text: str
    kind: Literal["new", "shared", "plain"]


@dataclass(frozen=True)
class Marker:
    """Reads text as a run does. It needs no database, so a published site can carry one as JSON."""

    recipe: Recipe
    # Terms that the run's part-of-speech rule and stop lists leave out.
    ignored: frozenset[str] = frozenset()

    @classmethod
    def of(cls, connection: "Connection", run: "Run") -> "Marker":
        rows = connection.execute(sql("results/ignored_terms"), {"run": run.name, "segmentation": run.segmentation})
        return cls(run.recipe, frozenset(term for (term,) in rows.fetchall()))

    def to_json(self) -> str:
        recipe = asdict(self.recipe) | {"model": base64.b64encode(self.recipe.model).decode()}
        return json.dumps({"recipe": recipe, "ignored": sorted(self.ignored)}, ensure_ascii=False)

    @classmethod
    def from_json(cls, text: str) -> "Marker":
        stored = json.loads(text)
        recipe = stored["recipe"]
        recipe |= {"dictionary": tuple(recipe["dictionary"]), "model": base64.b64decode(recipe["model"])}
        return cls(Recipe(**recipe), frozenset(stored["ignored"]))

    def spans(self, text: str) -> list[tuple[int, int, str]]:
        return [span for span in analyser(self.recipe).spans(text) if span[2] not in self.ignored]

    def mark(self, text: str, others: Iterable[str]) -> list[Piece]:
        """Pieces that spell `text`, a term to a piece. A term is `new` if none of `others` has it."""
        known = {term for other in others for _, _, term in self.spans(other)}
        pieces, at = [], 0
        for start, stop, term in self.spans(text):
            if start > at:
                pieces.append(Piece(text[at:start], "plain"))
            if stop > at:
                pieces.append(Piece(text[max(start, at) : stop], "shared" if term in known else "new"))
                at = stop
        return [*pieces, Piece(text[at:], "plain")] if at < len(text) else pieces


def joined(pieces: Iterable[Piece]) -> list[Piece]:
    """Neighbouring pieces of one kind as one, across the spaces between them, so that a new phrase is one mark."""
    merged: list[Piece] = []
    for piece in pieces:
        if len(merged) > 1 and merged[-1].text.isspace() and merged[-2].kind == piece.kind:
            piece = Piece(merged.pop().text + piece.text, piece.kind)
        if merged and merged[-1].kind == piece.kind:
            piece = Piece(merged.pop().text + piece.text, piece.kind)
        merged.append(piece)
    return merged
