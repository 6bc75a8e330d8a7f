"""How values are written on a page. Templates know each function by its name."""

import re
from collections.abc import Iterable
from datetime import date

from markupsafe import Markup, escape

from nmsql.results.marks import Piece
from nmsql.text.normalise import has_han
from nmsql.wording import counted, duration

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def long_date(day: date) -> str:
    return f"{day.day} {day:%b} {day.year}"


def day(time: str) -> str:
    return long_date(date.fromisoformat(time[:10]))


def moment(time: str) -> str:
    """Midnight is how a date with no time is stored."""
    return day(time) if time.endswith("00:00:00") else f"{day(time)}, {time[11:16]}"


def iso(time: str) -> str:
    return f"{time.replace(' ', 'T')}Z"


def number(value: int) -> str:
    return f"{value:,}"


def measure(value: float | None, form: str = ".3f") -> str:
    return "–" if value is None else format(value, form).replace("-", "−")


def language(text: str | None) -> str:
    """Browsers choose fonts and line breaks by it, and screen readers a voice."""
    return "zh" if text and has_han(text) else "en"


def web_address(url: str | None) -> str | None:
    """Any other scheme could run a script or open a local file."""
    return url.strip() if url and re.match(r"https?://[^\s/]", url.strip(), re.IGNORECASE) else None


def marked(pieces: Iterable[Piece]) -> Markup:
    return Markup().join(
        Markup("<mark>{}</mark>").format(piece.text) if piece.kind == "new" else escape(piece.text) for piece in pieces
    )


def legible(page: str) -> str:
    """Without the control characters that make XML ill-formed, and that HTML shows as boxes."""
    return _NOT_XML.sub("", page)


FILTERS = (day, moment, iso, number, counted, measure, duration, language, web_address, marked)
