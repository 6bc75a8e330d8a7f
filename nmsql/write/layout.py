"""Tables for people to read. rich measures the characters; its own tables are too slow for many rows."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import zip_longest
from typing import Any

from rich.cells import cell_len

from nmsql.table import Table
from nmsql.write.cells import as_text

_GAP = "  "
# Wide enough for a date and time.
_NARROWEST = 20
_WIDEST_PADDING = 500
# Escape codes, and the marks that reverse the direction of the rest of a line.
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
# These take one byte and one cell, or three bytes and two cells, so their width needs no look-up.
_ORDINARY = re.compile("[ -~\u3001-\u3011\u4e00-\u9fff\uff01-\uff5e]*")
# A line may break after a space, or around a wide character unless closing punctuation follows.
_WIDE = "\u2e80-\ud7ff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_PIECE = re.compile(rf"(?:[{_WIDE}]|[^ {_WIDE}]+| )[，。、；：！？）》」』】”]? *")


def printable(text: str) -> str:
    """The text with its control characters spelled out, so that a terminal shows them and does not obey them."""
    if text.isprintable():
        return text
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n").replace("\t", " "))


def table_lines(table: Table, room: int | None) -> Iterator[str]:
    """The lines of a table at most `room` cells wide. With no limit, each row is one line, which suits grep."""
    names = [_cell(name, room) for name in table.columns]
    values = list(zip(*table.rows, strict=True)) or [() for _ in names]
    columns = [[_cell(value, room) for value in column] for column in values]
    is_number = [all(map(_is_number, column)) and bool(column) for column in values]
    natural = [max(map(_width, {name, *column})) for name, column in zip(names, columns, strict=True)]
    widths = natural if room is None else _fitted(natural, is_number, room)
    if widths is None:
        yield from _records(names, columns, room or 0)
        return
    if room is None:
        # One long text must not pad every other row to its length.
        widths = [min(width, _WIDEST_PADDING) for width in widths]
    yield from _row(names, widths, is_number, wrap=room is not None)
    yield _GAP.join("-" * width for width in widths)
    for row in zip(*columns, strict=True):
        yield from _row(row, widths, is_number, wrap=room is not None)


def _is_number(value: Any) -> bool:
    return value is None or type(value) in (int, float, Decimal)


def _cell(value: Any, room: int | None) -> str:
    if isinstance(value, float):
        return f"{value:.4f}" if value == 0 or 0.001 <= abs(value) < 1e15 else f"{value:.3g}"
    text = printable(as_text(value))
    return text.replace("\n", " ") if room is None else text


def _length(text: str) -> int:
    if text.isascii():
        return len(text)
    return (len(text) + len(text.encode())) // 2 if _ORDINARY.fullmatch(text) else cell_len(text)


def _width(text: str) -> int:
    return max(map(_length, text.split("\n"))) if "\n" in text else _length(text)


def _fitted(natural: list[int], is_number: list[bool], room: int) -> list[int] | None:
    """Narrow the widest columns of text until the table fits; None if that would leave them unreadable."""
    room -= len(_GAP) * (len(natural) - 1)
    for most in range(max(room, _NARROWEST), _NARROWEST - 1, -1):
        widths = [width if number else min(width, most) for width, number in zip(natural, is_number, strict=True)]
        if sum(widths) <= room:
            return widths
    return None


def _row(cells: Sequence[str], widths: list[int], is_number: list[bool], *, wrap: bool) -> Iterator[str]:
    wrapped = [_wrapped(cell, width) if wrap else [cell] for cell, width in zip(cells, widths, strict=True)]
    for line in zip_longest(*wrapped, fillvalue=""):
        padded = []
        for text, width, right in zip(line, widths, is_number, strict=True):
            space = " " * (width - _length(text))
            padded.append(space + text if right else text + space)
        yield _GAP.join(padded).rstrip()


def _records(names: list[str], columns: list[list[str]], room: int) -> Iterator[str]:
    """One field to a line, for a table with too many columns to stand side by side."""
    left = min(max(map(_width, names)), room // 2)
    widths = [max(left, 2), max(room - left - len(_GAP), 2)]
    for index, row in enumerate(list(zip(*columns, strict=True)) or [("",) * len(names)]):
        if index:
            yield ""
        for field in zip(names, row, strict=True):
            yield from _row(field, widths, [False, False], wrap=True)


def _wrapped(text: str, width: int) -> list[str]:
    if "\n" in text:
        return [line for paragraph in text.split("\n") for line in _wrapped(paragraph, width)]
    if _length(text) <= width:
        return [text]
    lines, line, used = [], "", 0
    for word in _PIECE.findall(text):
        for piece in word if _length(word.rstrip()) > width else [word]:
            if line and used + _length(piece.rstrip()) > width:
                lines.append(line.rstrip())
                line, used = "", 0
            line += piece
            used += _length(piece)
    return [*lines, line.rstrip()]
