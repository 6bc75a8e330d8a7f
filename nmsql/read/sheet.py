"""What every format is first turned into: named columns of text."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date, time
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nmsql.read.names import role_of
from nmsql.read.options import Options
from nmsql.read.originals import Original

Column: TypeAlias = pa.ChunkedArray
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass
class Sheet:
    # Every column's name; `cells` holds only those that a role could use.
    names: list[str]
    cells: dict[str, Column]
    # For each row, the number that a user would look for, counted in `unit`s.
    numbers: np.ndarray
    unit: str
    # Builds the original, whose records are these rows, for the callers that want it.
    original: Callable[[], Original] | None
    # Rows that only shape the file: empty ones, and the header said again.
    padding: np.ndarray | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def is_table(self) -> bool:
        """Whether these are rows of cells under a header, as people edit them."""
        return self.padding is not None


def cell_text(value: Any) -> str | None:
    """A Python value as a user would have typed it."""
    if value is None or isinstance(value, str):
        return value
    if type(value).__name__ in ("NAType", "NaTType"):
        return None
    if isinstance(value, float):
        if value != value:
            return None
        # Past 2**53 a float has lost digits, and the exponent lets the check of ids say so.
        if value.is_integer():
            return str(int(value)) if abs(value) < 2**53 else f"{value:.15e}"
        return str(value)
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, bytes):
        from nmsql.read.decoding import to_utf8

        return to_utf8(value, None).decode()
    if isinstance(value, list | tuple):
        return "\n".join(filter(None, map(cell_text, value)))
    if isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)


def text_column(values: Sequence[Any]) -> Column:
    texts = [value if type(value) is str else cell_text(value) for value in values]
    try:
        array = pa.array(texts, pa.string())
    except UnicodeEncodeError:
        # Half an emoji, left by an export that cut the text short.
        array = pa.array([text and _SURROGATE.sub("\ufffd", text) for text in texts], pa.string())
    return array if isinstance(array, pa.ChunkedArray) else pa.chunked_array([array])


def as_text(column: Column) -> Column:
    """An Arrow column of any type as `cell_text` would give it."""
    kind = column.type
    if pa.types.is_dictionary(kind):
        decoded = (as_text(pa.chunked_array([chunk.dictionary])).take(chunk.indices) for chunk in column.chunks)
        return pa.chunked_array([chunk for each in decoded for chunk in each.chunks], pa.string())
    if pa.types.is_timestamp(kind):
        return column.cast(pa.timestamp("us", kind.tz and "UTC"), safe=False).cast(pa.string())
    exact = (pa.types.is_string, pa.types.is_large_string, pa.types.is_string_view, pa.types.is_integer)
    if any(test(kind) for test in (*exact, pa.types.is_null, pa.types.is_date)):
        return column.cast(pa.string())
    return text_column(column.to_pylist())


def flat_columns(table: pa.Table, options: Options) -> tuple[list[str], dict[str, Column]]:
    """The names and wanted columns of a table, in which the field `b` of a column `a` is the column `a.b`."""
    while any(pa.types.is_struct(kind) for kind in table.schema.types):
        table = table.flatten()
    names = table.column_names
    return names, {name: table.column(index) for index, name in enumerate(names) if role_of(name, options)}


def trimmed(column: Column) -> Column:
    """Without white space at either end, and null where nothing is left."""
    column = pa.chunked_array(map(_trimmed_chunk, column.chunks), column.type)
    return null_where(pc.equal(pc.binary_length(column), 0), column)


def _trimmed_chunk(chunk: pa.Array) -> pa.Array:
    """Usually there is nothing to trim, and then the copy is not kept."""
    copy = pc.utf8_trim_whitespace(chunk)
    return chunk if pc.binary_length(copy).equals(pc.binary_length(chunk)) else copy


def blank_as_null(column: Column) -> Column:
    return null_where(pc.or_(pc.equal(pc.binary_length(column), 0), pc.utf8_is_space(column)), column)


def null_where(mask: Column, column: Column) -> Column:
    return pc.if_else(mask, pa.scalar(None, column.type), column) if pc.any(mask).as_py() else column


def first_true(mask: Column | pa.Array) -> int | None:
    return int(pc.index(mask, True).as_py()) if pc.any(mask).as_py() else None


def shortened(value: str) -> str:
    """A user's value, fit to quote in a message."""
    return repr(value if len(value) <= 60 else value[:57] + "...")
