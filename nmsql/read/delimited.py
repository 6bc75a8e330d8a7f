"""CSV and TSV. Arrow reads a regular table; Python's csv reads a ragged one, and finds the row at fault."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from nmsql.read import headers
from nmsql.read.decoding import as_one_value, check_line_sizes
from nmsql.read.faults import InputError
from nmsql.read.limits import MAX_CELLS
from nmsql.read.names import key, role_of
from nmsql.read.options import Options
from nmsql.read.originals import Delimited
from nmsql.read.sheet import Sheet, text_column
from nmsql.read.values import holds_byte

_SEPARATORS = ",\t;|，"
# Stands in for the separator of a table with one column, whose commas are then part of its text.
NO_SEPARATOR = "\x1f"
_SEPARATOR_LINE = re.compile(rb'"?sep=(.)"?[,;\t]*(\r\n|\r|\n)', re.IGNORECASE)
_SAMPLE_BYTES = 2**18

# The limit on a cell is applied later, to every format alike.
csv.field_size_limit(2**31 - 1)


@dataclass(frozen=True)
class _Layout:
    separator: str
    # The first rows, and the line on which each of them ends.
    rows: list[list[str]]
    last_lines: list[int]
    header: int
    known: int


def opens_with_header(data: bytes, options: Options) -> bool:
    """Whether a file that could be plain text is a table, such as the .txt that Excel saves."""
    if _SEPARATOR_LINE.match(data):
        return True
    layout = _layout(data, _SEPARATORS, options)
    if layout.known != 1:
        return layout.known > 1
    # One known word could be prose, such as "Well, content, he said".
    above, header, below = layout.rows[: layout.header], layout.rows[layout.header], layout.rows[layout.header + 1 :]
    if any(above):
        return False
    if len(header) == 1:
        return key(header[0]) == "text"
    # The sample may end in the middle of its last row.
    widths = {len(row) for row in below[: -1 if len(data) > _SAMPLE_BYTES else None] if row}
    is_prose = layout.separator == "，" or (layout.separator != "\t" and any(" " in cell.strip() for cell in header))
    return widths == {len(header)} and not is_prose


def read_delimited(data: bytes, options: Options, likeliest: str = ",") -> Sheet:
    check_line_sizes(data)
    separators = likeliest + _SEPARATORS.replace(likeliest, "")
    if declared := _SEPARATOR_LINE.match(data):
        data, separators = data[declared.end() :], declared[1].decode()
    layout = _layout(data, separators, options)
    header = layout.rows[layout.header] if layout.rows else []
    names = headers.column_names(header, layout.header + 1, options)
    body = _below(data, layout.last_lines[layout.header] if layout.rows else 0)
    separator = layout.separator if len(header) > 1 else NO_SEPARATOR
    first_row = layout.header + 2
    table = _table(body, separator, len(header), first_row)
    cells = {name: _unix_lines(table.column(index)) for index, name in enumerate(names) if role_of(name, options)}
    return Sheet(
        names,
        cells,
        np.arange(len(table)) + first_row,
        "row",
        lambda: Delimited(layout.separator, header, table),
        headers.padding(names, table.columns),
        headers.rows_above(layout.rows, layout.header),
    )


def _layout(data: bytes, separators: str, options: Options) -> _Layout:
    """The separator is the one under which the header has most known names, and then most cells."""
    sample = data[:_SAMPLE_BYTES].decode(errors="ignore")
    layouts = []
    for separator in separators:
        reader = csv.reader(io.StringIO(sample, newline=""), delimiter=separator, skipinitialspace=True)
        numbered = [(row, reader.line_num) for row in islice(reader, headers.ROWS_SEARCHED)]
        rows = [row for row, _ in numbered]
        layouts.append(_Layout(separator, rows, [line for _, line in numbered], *headers.find_header(rows, options)))
    return max(layouts, key=lambda each: (each.known, len(each.rows and each.rows[each.header if each.known else 0])))


def _below(data: bytes, lines: int) -> memoryview:
    ends = [end.end() for end in islice(re.finditer(rb"\r\n|\r|\n|\Z", data), lines)]
    return memoryview(data)[ends[-1] if ends else 0 :]


def _table(body: memoryview, separator: str, width: int, first_row: int) -> pa.Table:
    names = [str(index) for index in range(width)]
    is_quoted_well = separator.isascii() and _is_quoted_well(body, separator)
    # Tab-separated files and lists often have no quoting at all: a quotation mark there is only text.
    is_quoted = is_quoted_well or separator not in ("\t", NO_SEPARATOR)
    if is_quoted_well or not is_quoted:
        try:
            return pyarrow.csv.read_csv(
                pa.BufferReader(pa.py_buffer(body)),
                pyarrow.csv.ReadOptions(column_names=names),
                pyarrow.csv.ParseOptions(
                    delimiter=separator,
                    quote_char='"' if is_quoted else False,
                    newlines_in_values=is_quoted,
                    ignore_empty_lines=False,
                ),
                pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
            )
        except pa.ArrowInvalid:
            pass
    most = max(MAX_CELLS, len(body) + 1) // max(width, 1)
    rows = list(islice(_rows(str(body, "utf-8"), separator, is_quoted, width, first_row), most + 1))
    if len(rows) > most:
        raise InputError(f"its short rows, filled out to {width:,} columns, pass the limit of {MAX_CELLS:,} cells.")
    return pa.table([text_column([row[index] for row in rows]) for index in range(width)], names)


def _is_quoted_well(body: memoryview, separator: str) -> bool:
    """Arrow accepts a quotation mark that is never closed, and would swallow the rows after it."""
    end = rf"\x{ord(separator):02x}\r\n"
    cell = rf'(?:"(?:[^"]|"")*"| *(?:[^" {end}][^{end}]*)?)'
    return bool(pc.match_substring_regex(as_one_value(body), rf"\A{cell}(?:[{end}]{cell})*\z")[0].as_py())


def _rows(text: str, separator: str, is_quoted: bool, width: int, first_row: int) -> Iterator[list[str]]:
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    number = first_row
    try:
        for row in reader:
            if len(row) > width and any(cell.strip() for cell in row[width:]):
                cause = f"it has {len(row)} cells and the header has {width}."
                raise InputError(f"{cause} A text that holds {separator!r} must be in quotation marks.", number)
            yield row + [""] * (width - len(row))
            number += 1
    except csv.Error:
        message = 'a quoted cell is not closed where it ends. Inside one, a quotation mark is written twice ("").'
        raise InputError(message, number) from None


def _unix_lines(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """So that a text is the same whichever system saved it."""
    return pc.replace_substring_regex(column, r"\r\n?", "\n") if holds_byte(column, "\r") else column
