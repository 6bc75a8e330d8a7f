"""Giving back some rows of an input, in the form that they came in."""

import io
import json
import os
import re
from collections.abc import Sequence
from typing import Any, BinaryIO

import numpy as np
import pyarrow as pa

from nmsql.errors import NmsqlError
from nmsql.read.incoming import Incoming
from nmsql.read.originals import Delimited, Frame, JsonDocument, Spans, Values, Workbook
from nmsql.write.cells import as_json
from nmsql.write.printing import write_bytes, writing
from nmsql.write.spreadsheet import csv_bytes

Keep = Sequence[bool] | np.ndarray
# An original, and the places in it of the rows to keep.
Part = tuple[Any, list[int]]


def kept(incoming: Incoming, keep: Keep) -> Any:
    """The kept rows for Python: a frame for a frame, the very strings or dicts given, and dicts for a file."""
    original, places = _part(incoming, keep)
    if isinstance(original, Values):
        return [original.values[place] for place in places]
    if isinstance(original, Frame):
        if hasattr(original.frame, "iloc"):
            return original.frame.iloc[places]
        return _taken(original.frame, places) if hasattr(original.frame, "take") else original.frame[places]
    if isinstance(original, JsonDocument):
        return _records(original, places)
    if isinstance(original, Delimited | Workbook):
        header, rows = _merged([(original, places)])
        return [dict(zip(header, row, strict=True)) for row in rows]
    rows = incoming.rows.filter(np.asarray(keep, bool))
    if original.kind == "jsonl":
        return [
            json.loads(record.strip("\ufeff\x1a"), strict=False)
            for record in map(bytes.decode, _pieces(original, places))
        ]
    return rows["text"].to_pylist() if original.kind == "text" else rows.drop_columns("row").to_pylist()


def write_kept(inputs: Sequence[tuple[Incoming, Keep]], stream: BinaryIO) -> None:
    """Write the kept rows of the inputs as one file in their format, under one header and with all their columns."""
    parts = [_part(incoming, keep) for incoming, keep in inputs if len(incoming.rows)] or [_part(*inputs[0])]
    if len({(type(original), getattr(original, "kind", None)) for original, _ in parts}) > 1:
        raise NmsqlError(
            "The inputs differ in format, so their rows cannot be written as one file. Convert them first."
        )
    kind = type(parts[0][0])
    if kind in (Workbook, Frame) and stream.isatty():
        raise NmsqlError("This format is not text. Send the output to a file, as in `> novel.xlsx`.")
    data = _WRITERS[kind](parts)
    with writing():
        write_bytes(stream, data)


def _part(incoming: Incoming, keep: Keep) -> Part:
    if incoming.original is None or incoming.places is None:
        raise ValueError("The input was read without originals=True.")
    return incoming.original, incoming.places[np.asarray(keep, bool)].tolist()


def _taken(table: Any, places: list[int]) -> Any:
    return table.take(pa.array(places, pa.int64()))


def _pieces(original: Spans, places: list[int]) -> list[bytes]:
    """Each record with its own line end, but without the empty lines that follow it."""
    pieces = []
    for place in places:
        piece = original.data[slice(*original.spans[place])]
        end = piece.find(b"\n", len(piece.rstrip()))
        pieces.append(piece + b"\n" if end < 0 else piece[: end + 1])
    return pieces


def _spans(parts: list[Part]) -> bytes:
    first = parts[0][0]
    return b"".join([first.head, *(piece for part in parts for piece in _pieces(*part)), first.tail])


def _records(original: JsonDocument, places: list[int]) -> list[Any]:
    records = original.document
    for name in original.path:
        records = records[name]
    return [records[place] for place in places]


def _json(parts: list[Part]) -> bytes:
    def replaced(value: Any, path: tuple[str, ...]) -> Any:
        if not path:
            return [record for part in parts for record in _records(*part)]
        return {**value, path[0]: replaced(value[path[0]], path[1:])}

    first = parts[0][0]
    text = json.dumps(replaced(first.document, first.path), ensure_ascii=False, indent=2)
    return f"{text}\n".encode(errors="backslashreplace")


def _merged(parts: list[Part]) -> tuple[list[Any], list[list[Any]]]:
    """One header with every table's columns, and the kept rows beneath it."""
    positions: dict[tuple[Any, int], int] = {}
    layouts = [
        [
            positions.setdefault((name, original.header[:index].count(name)), len(positions))
            for index, name in enumerate(original.header)
        ]
        for original, _ in parts
    ]
    merged = []
    for (original, places), layout in zip(parts, layouts, strict=True):
        if isinstance(original, Workbook):
            rows: Any = (original.rows[place] for place in places)
        else:
            rows = zip(*(column.to_pylist() for column in _taken(original.table, places).columns), strict=True)
        for row in rows:
            cells = [""] * len(positions)
            for position, cell in zip(layout, row, strict=True):
                cells[position] = cell
            merged.append(cells)
    return [name for name, _ in positions], merged


def _delimited(parts: list[Part]) -> bytes:
    header, rows = _merged(parts)
    return csv_bytes([header, *rows], parts[0][0].separator) if header else b""


def _workbook(parts: list[Part]) -> bytes:
    import xlsxwriter

    header, rows = _merged(parts)
    result = io.BytesIO()
    settings = {"in_memory": True, "default_date_format": "yyyy-mm-dd hh:mm:ss", "nan_inf_to_errors": True}
    with xlsxwriter.Workbook(result, settings) as workbook:
        title = parts[0][0].sheet
        sheet = workbook.add_worksheet(title if re.fullmatch(r"[\w ]{1,31}", title) else None)
        for number, row in enumerate([header, *rows]):
            for column, value in enumerate(row):
                # `write` would turn some strings into formulas and links.
                write = sheet.write_string if isinstance(value, str) and value else sheet.write
                if write(number, column, value):
                    raise NmsqlError(f"Row {number + 1} of the output is past what xlsx can hold. Use CSV instead.")
    return result.getvalue()


def _parquet(parts: list[Part]) -> bytes:
    import pyarrow.parquet

    result = io.BytesIO()
    try:
        tables = [_taken(pa.table(original.frame), places) for original, places in parts]
        pyarrow.parquet.write_table(pa.concat_tables(tables, promote_options="permissive"), result)
    except pa.ArrowException as error:
        raise NmsqlError(f"The inputs' columns cannot be written as one Parquet file ({error}).") from None
    return result.getvalue()


def _values(parts: list[Part]) -> bytes:
    """A line to a value: paths and strings as they are, and dicts as JSON."""
    lines = []
    for original, places in parts:
        for value in (original.values[place] for place in places):
            if not isinstance(value, str | os.PathLike):
                value = as_json(value)
            line = value.encode(errors="backslashreplace") if isinstance(value, str) else os.fsencode(value)
            lines.append(line.rstrip(b"\r\n") + b"\n")
    return b"".join(lines)


_WRITERS = {
    Spans: _spans,
    JsonDocument: _json,
    Delimited: _delimited,
    Workbook: _workbook,
    Frame: _parquet,
    Values: _values,
}
