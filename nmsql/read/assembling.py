"""From a sheet of text to checked, typed rows."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nmsql.read import values
from nmsql.read.columns import Columns
from nmsql.read.faults import CellError, InputError
from nmsql.read.incoming import SCHEMA, Incoming
from nmsql.read.limits import MAX_CELL_CHARACTERS, TOO_LONG
from nmsql.read.options import Options
from nmsql.read.sheet import Column, Sheet, first_true, null_where
from nmsql.read.times import timestamps
from nmsql.wording import listed


def assemble(
    sheet: Sheet,
    name: str | None,
    options: Options,
    *,
    originals: bool,
    must_exist: bool = True,
    needs_text: bool = True,
) -> Incoming:
    original = sheet.original() if originals and sheet.original else None
    # This lets go of the file's bytes.
    sheet.original = None
    places = np.arange(len(sheet.numbers))
    if sheet.padding is not None and sheet.padding.any():
        places = places[~sheet.padding]
        sheet.numbers = sheet.numbers[places]
        sheet.cells = {column: cells.filter(~sheet.padding) for column, cells in sheet.cells.items()}
    # A table's only row has yet to prove itself a header.
    if not len(places) and not any(sheet.names if sheet.is_table else ()):
        return Incoming(name, {}, SCHEMA.empty_table(), {}, tuple(sheet.notes), sheet.unit, original, places)
    try:
        sheet.cells = {column: _sound(cells) for column, cells in sheet.cells.items()}
        columns = Columns(sheet, options, must_exist=must_exist, needs_text=needs_text)
        notes = [*sheet.notes, *columns.notes]
        rows, is_loaded = _rows(sheet, columns, options, notes)
    except CellError as error:
        raise InputError(str(error), int(sheet.numbers[error.index]), sheet.unit) from None
    skipped = {}
    if is_loaded is not None:
        notes.append(f"Left out for having no text: {_some(sheet, pc.invert(is_loaded))}.")
        skipped["no text"] = len(rows) - pc.sum(is_loaded).as_py()
        rows, places = rows.filter(is_loaded), places[is_loaded.to_numpy()]
    return Incoming(
        name, columns.chosen, rows, skipped, tuple(notes), sheet.unit, original, places if originals else None
    )


def _sound(cells: Column) -> Column:
    """Within the limit of size, and without NULs, at which SQLite and terminals cut a text short."""
    may_be_long = (pc.max(pc.binary_length(cells)).as_py() or 0) > MAX_CELL_CHARACTERS
    if may_be_long and (index := first_true(pc.greater(pc.utf8_length(cells), MAX_CELL_CHARACTERS))) is not None:
        raise CellError(TOO_LONG, index)
    return pc.replace_substring(cells, "\0", "") if values.holds_byte(cells, "\0") else cells


def _rows(sheet: Sheet, columns: Columns, options: Options, notes: list[str]) -> tuple[pa.Table, Column | None]:
    """Every row, and which of them to load unless it is all."""
    found = {role: columns.values(role) for role in columns.chosen if role != "text"}
    size = len(sheet.numbers)
    found["text"] = _texts(sheet, columns, notes) if "text" in columns.chosen else pa.repeat("", size)
    is_loaded = None
    if found["text"].null_count:
        is_blank = pc.is_null(found["text"])
        is_known = _is_record(sheet, found["id"], is_blank) if "id" in found else pc.invert(is_blank)
        if pc.any(kept_blank := pc.and_(is_blank, is_known)).as_py():
            notes.append(f"Loaded with an id but no text: {_some(sheet, kept_blank)}.")
        if pc.any(is_left := pc.and_not(is_blank, is_known)).as_py():
            is_loaded = pc.invert(is_left)
            found = {role: null_where(is_left, column) for role, column in found.items()}
        found["text"] = found["text"].fill_null("")
    for role in found.keys() & {"id", "topic", "group"}:
        found[role] = values.keys(found[role])
    if "id" in found:
        values.check_ids(found["id"])
    if "label" in found:
        found["label"] = values.labels(found["label"])
    if "time" in found:
        found["time"] = timestamps(found["time"], options)
    found["row"] = pa.array(sheet.numbers, pa.int64())
    absent = {kind: pa.nulls(size, kind) for kind in {field.type for field in SCHEMA if field.name not in found}}
    arrays = [found[field.name] if field.name in found else absent[field.type] for field in SCHEMA]
    return pa.Table.from_arrays(arrays, schema=SCHEMA), is_loaded


def _is_record(sheet: Sheet, ids: Column, is_blank: Column) -> Column:
    """A row with an id gets a verdict even with no text, and may withdraw the text that was loaded before.

    But "Total" or "Exported by ..." at the foot of a table is no id.
    """
    if not sheet.is_table:
        return pc.is_valid(ids)
    is_foot = np.logical_and.accumulate(is_blank.to_numpy()[::-1])[::-1]
    is_remark = pc.and_(pa.array(is_foot), pc.match_substring_regex(ids, r"^\D*$|[\s：]"))
    return pc.invert(is_remark).fill_null(False)


def _texts(sheet: Sheet, columns: Columns, notes: list[str]) -> Column:
    texts = columns.texts(columns.chosen["text"])
    for name in columns.spare_texts():
        if not texts.null_count:
            break
        spare = columns.texts(name)
        if pc.any(is_used := pc.and_(pc.is_null(texts), pc.is_valid(spare))).as_py():
            notes.append(f"Text taken from {name!r}, as {columns.chosen['text']!r} is empty: {_some(sheet, is_used)}.")
            texts = pc.coalesce(texts, spare)
    return texts


def _some(sheet: Sheet, mask: Column) -> str:
    """Such as `row 4` or `7 rows (4, 9, 12, ...)`."""
    numbers = sheet.numbers[mask.to_numpy()]
    if len(numbers) == 1:
        return f"{sheet.unit} {numbers[0]}"
    units = "entries" if sheet.unit == "entry" else f"{sheet.unit}s"
    return f"{len(numbers):,} {units} ({listed(numbers.tolist(), 5)})"
