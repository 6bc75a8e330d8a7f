"""Excel and OpenDocument workbooks."""

import io
import re
import zipfile
import zlib
from typing import Any

import numpy as np
from python_calamine import CalamineError, CalamineWorkbook, MergedCellsNotSupported, SheetTypeEnum, SheetVisibleEnum

from nmsql.read import headers
from nmsql.read.decoding import unix_lines
from nmsql.read.faults import InputError
from nmsql.read.limits import MAX_CELLS, TOO_PACKED, most_unpacked
from nmsql.read.names import role_of
from nmsql.read.options import Options
from nmsql.read.originals import Workbook
from nmsql.read.sheet import Sheet, cell_text, text_column

Rows = list[list[Any]]


def read_workbook(data: bytes, options: Options) -> Sheet:
    try:
        if data.startswith(b"PK"):
            _check_size(data)
        title, rows = _chosen_sheet(CalamineWorkbook.from_filelike(io.BytesIO(data)), options)
    except (CalamineError, zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError) as error:
        raise InputError(f"it is not a workbook that can be read ({error}). Unpack it if it is an archive.") from None
    top = _top(rows)
    index, _ = headers.find_header(top, options)
    names = headers.column_names(top[index] if top else [], index + 1, options)
    body = rows[index + 1 :]
    columns = [
        text_column([unix_lines(v) if type(v) is str else v for v in column]) for column in zip(*body, strict=True)
    ] or [text_column([]) for _ in names]
    return Sheet(
        names,
        {name: column for name, column in zip(names, columns, strict=True) if role_of(name, options)},
        np.arange(len(body)) + index + 2,
        "row",
        lambda: Workbook(title, rows[index] if rows else [], body),
        headers.padding(names, columns),
        headers.rows_above(top, index),
    )


def _top(rows: Rows) -> list[list[str]]:
    return [[cell_text(value) or "" for value in row] for row in rows[: headers.ROWS_SEARCHED]]


def _chosen_sheet(workbook: CalamineWorkbook, options: Options) -> tuple[str, Rows]:
    """The sheet that was named, or else the only one with a table of text."""
    worksheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if options.sheet is None:
        titles = [sheet.name for sheet in worksheets if sheet.visible == SheetVisibleEnum.Visible]
    elif not (titles := [sheet.name for sheet in worksheets if sheet.name.casefold() == options.sheet.casefold()]):
        listed = ", ".join(repr(sheet.name) for sheet in worksheets)
        raise InputError(f"it has no sheet {options.sheet!r} for --sheet. Its sheets are: {listed}.")
    sheets = {title: _rows(workbook, title, options) for title in titles}
    tables = [title for title, rows in sheets.items() if len(rows) > 1 and headers.find_header(_top(rows), options)[1]]
    if len(tables) > 1:
        raise InputError(f"several sheets hold text ({', '.join(map(repr, tables))}). Choose one with --sheet.")
    title = tables[0] if tables else max(titles, key=lambda title: len(sheets[title]), default="")
    return title, sheets.get(title, [])


def _rows(workbook: CalamineWorkbook, title: str, options: Options) -> Rows:
    """A cell merged down a column, as people do with a date or a topic, speaks for each of its rows."""
    try:
        sheet = workbook.get_sheet_by_name(title, load_merged_cells=True)
    except MergedCellsNotSupported:
        return workbook.get_sheet_by_name(title, load_merged_cells=False).to_python(skip_empty_area=False)
    rows: Rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1] if left == right else ():
            if left < len(row) and not role_of(str(rows[top][left]), options):
                row[left] = rows[top][left]
    return rows


def _check_size(data: bytes) -> None:
    """calamine fills the whole rectangle up to the furthest cell, so one stray cell can ask for terabytes."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > most_unpacked(len(data)):
            raise InputError(TOO_PACKED)
        for name in archive.namelist():
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                xml = archive.read(name)
                # Cells that close at once have a format but no value, and take no room.
                cells = re.findall(rb' r="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)><(?:\w+:)?(?:v|is|f)\b', xml)
                width = max(map(_column_number, {letters for letters, _ in cells}), default=0)
                height = max((int(row) for _, row in cells), default=0)
                if width * height > MAX_CELLS:
                    raise InputError(
                        f"a sheet spans {height:,} rows by {width:,} columns, past the limit of"
                        f" {MAX_CELLS:,} cells. Delete any stray cells, or save it as CSV."
                    )


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
