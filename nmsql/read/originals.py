"""Inputs as they came, kept so that `filter` can give some of their rows back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Spans:
    """UTF-8 text whose records are ranges of bytes. `head` and `tail` frame the records."""

    # "jsonl", "text" or "feed".
    kind: str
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
class Delimited:
    """The header of a CSV or TSV file, and an Arrow table of the cells beneath it."""

    separator: str
    header: Sequence[str]
    table: Any


@dataclass(frozen=True)
class Workbook:
    sheet: str
    header: Sequence[Any]
    rows: Sequence[Sequence[Any]]


@dataclass(frozen=True)
class Frame:
    """A pandas or polars frame, or an Arrow table, which is also what a Parquet file gives."""

    frame: Any


@dataclass(frozen=True)
class Values:
    """Python strings or dicts; for a folder, the paths of its files."""

    values: Sequence[Any]


Original = Spans | JsonDocument | Delimited | Workbook | Frame | Values
