"""Inputs as they came, kept so that `filter` can give some of their rows back unchanged."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Spans:
    """UTF-8 text in which each record is a range of bytes. `head` and `tail` frame the records."""

    data: bytes
    spans: Sequence[Sequence[int]]
    head: bytes = b""
    tail: bytes = b""


@dataclass(frozen=True)
class JsonDocument:
    """A parsed document, and the keys that lead to its list of records."""

    document: Any
    path: tuple[str, ...]


@dataclass(frozen=True)
class Workbook:
    sheet: str
    header: Sequence[Any]
    rows: Sequence[Sequence[Any]]


@dataclass(frozen=True)
class Frame:
    """An Arrow table, from a Parquet file or a data frame, and the frame itself."""

    table: Any
    frame: Any


@dataclass(frozen=True)
class Values:
    """Python strings or dicts; for a folder, the paths of its files."""

    values: Sequence[Any]


Original = Spans | JsonDocument | Workbook | Frame | Values
