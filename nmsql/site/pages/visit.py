"""One request for a page: what it asks for, the snapshot that answers it, and links that keep its run."""

import math
import sqlite3
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from nmsql.resources import sql
from nmsql.results.marks import Marker
from nmsql.settings import TOLERANCE
from nmsql.site.published import Edition

Row = sqlite3.Row
MOST_DIGITS = 12
# Longer texts are shown unmarked, since marking takes time in proportion.
LONGEST_MARKED = 10_000


@dataclass(frozen=True)
class PageMarker(Marker):
    """Reads each text once, however often a page compares it."""

    read: dict[str, list[tuple[int, int, str]]] = field(default_factory=dict)

    def spans(self, text: str) -> list[tuple[int, int, str]]:
        if text not in self.read:
            self.read[text] = super().spans(text) if len(text) <= LONGEST_MARKED else []
        return self.read[text]


class Refusal(Exception):
    """An address that names nothing, or that makes no sense."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class Page:
    template: str
    context: dict[str, Any]
    status: int = 200


@dataclass(frozen=True)
class Paged:
    rows: list[Any]
    previous: str | None
    next: str | None


@dataclass
class Visit:
    connection: sqlite3.Connection
    edition: Edition
    # The database's name, the path of its tables, and that of the home page.
    name: str
    root: str
    home: str
    origin: str
    page: str
    arguments: dict[str, str]
    is_failing: bool = False
    # The texts of the documents read so far.
    texts: dict[int, str] = field(default_factory=dict)

    def rows(self, query: str, **values: Any) -> list[Row]:
        return self.connection.execute(sql(f"site/pages/{query}"), values).fetchall()

    def row(self, query: str, **values: Any) -> Row | None:
        return next(iter(self.rows(query, **values)), None)

    def table(self, name: str) -> list[Row]:
        """The whole of a small table."""
        return self.connection.execute(f"select * from {name}").fetchall()

    def text(self, document: int) -> str:
        if document not in self.texts:
            query = "select text from documents where document = ?"
            [self.texts[document]] = self.connection.execute(query, [document]).fetchone()
        return self.texts[document]

    @cached_property
    def runs(self) -> list[Row]:
        return self.rows("runs")

    @cached_property
    def run(self) -> Row:
        name = self.arguments.get("run")
        for run in self.runs:
            if not name or run["run"] == name:
                return run
        raise Refusal(404, f"There is no run called “{name}”." if name else "Nothing has been scored yet.")

    @cached_property
    def marker(self) -> Marker:
        return PageMarker(**vars(self.edition.marker(self.connection, self.run["run"])))

    @cached_property
    def threshold(self) -> float:
        """The one asked for, if the run's scores hold there, and otherwise the run's own."""
        asked = self.asked_threshold
        holds = asked is not None and self.run["lowest_threshold"] <= asked <= self.run["highest_threshold"]
        return asked if holds and asked is not None else self.run["threshold"]

    @cached_property
    def asked_threshold(self) -> float | None:
        if not (given := self.arguments.get("threshold")):
            return None
        try:
            threshold = float(given)
        except ValueError:
            threshold = math.nan
        if not 0 <= threshold <= 1:
            raise Refusal(400, f"The threshold is a number from 0 to 1, not “{given}”.")
        return threshold

    @property
    def is_own_threshold(self) -> bool:
        return self.threshold == self.run["threshold"]

    @property
    def cut(self) -> float:
        """Scores above this are novel."""
        return self.threshold + TOLERANCE

    def number(self, name: str) -> int | None:
        if not (given := self.arguments.get(name)):
            return None
        if not (given.isascii() and given.isdigit() and len(given) <= MOST_DIGITS):
            raise Refusal(400, f"`{name}` is a whole number, not “{given}”.")
        return int(given)

    def day(self, name: str) -> str | None:
        given = self.arguments.get(name)
        try:
            return date.fromisoformat(given).isoformat() if given else None
        except ValueError:
            raise Refusal(400, f"`{name}` is a date such as 2026-09-07, not “{given}”.") from None

    def window(self, size: int, name: str = "page") -> dict[str, int]:
        """The limit and offset of the page asked for. The extra row shows whether there is a next."""
        return {"limit": size + 1, "offset": (max(self.number(name) or 1, 1) - 1) * size}

    def paged(self, rows: list[Any], size: int, name: str = "page") -> Paged:
        page = max(self.number(name) or 1, 1)
        previous = self.here(**{name: page - 1}) if page > 1 else None
        return Paged(rows[:size], previous, self.here(**{name: page + 1}) if len(rows) > size else None)

    def link(self, to: str, /, **arguments: Any) -> str:
        """The address of a page, in this run and at this threshold unless the arguments say otherwise."""
        kept = {name: self.arguments.get(name) or None for name in ("run", "threshold")}
        query = urlencode({name: value for name, value in (kept | arguments).items() if value is not None})
        return (self.home if to == "news" else f"{self.root}/-/{to}") + (f"?{query}" if query else "")

    def here(self, **changes: Any) -> str:
        return self.link(self.page, **(self.arguments | changes))

    def in_run(self, run: str) -> str:
        """The nearest thing to this page in another run, whose items and thresholds may differ."""
        if self.page in ("item", "document"):
            return self.link("topic", run=run, threshold=None, topic=self.arguments.get("topic"))
        return self.here(run=run, threshold=None, before=None, page=None)

    def item_link(self, item: Row) -> str:
        return self.link("item", topic=item["topic"], id=item["id"])
