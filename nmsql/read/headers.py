"""Finding the header of a table, which need not be its first row."""

from collections.abc import Sequence

import numpy as np
import pyarrow.compute as pc

from nmsql.read.faults import InputError
from nmsql.read.limits import MAX_COLUMNS
from nmsql.read.names import role_of
from nmsql.read.options import Options
from nmsql.read.sheet import Column

ROWS_SEARCHED = 50


def known_names(row: Sequence[str], options: Options) -> int:
    """How many of a row's cells are names of columns, provided that one of them could hold texts or labels."""
    roles = [role_of(cell, options) for cell in row if 0 < len(cell) < 200]
    return sum(map(bool, roles)) if {"text", "title", "label"}.intersection(roles) else 0


def find_header(rows: Sequence[Sequence[str]], options: Options) -> tuple[int, int]:
    """The header's index and how many known names it has. With none known, it is the first of the widest rows."""
    widths = [sum(bool(cell.strip()) for cell in row) for row in rows]
    best, most = widths.index(max(widths)) if rows else 0, 0
    for index, row in enumerate(rows):
        # Titles and remarks are narrower than the table. Below a row as wide, this one is data.
        is_data = max(widths[:index], default=0) >= (widths[index] if most or widths[index] > 2 else 3)
        if not is_data and (known := known_names(row, options)) > most:
            best, most = index, known
    return best, most


def column_names(header: Sequence[str], number: int, options: Options) -> list[str]:
    if len(header) > MAX_COLUMNS:
        raise InputError(f"it has more than the limit of {MAX_COLUMNS:,} columns.", number)
    names = [cell.strip().lstrip("\ufeff") for cell in header]
    seen = set()
    for name in names:
        if name in seen and role_of(name, options):
            raise InputError(f"two columns are named {name!r}. Rename or remove one of them.", number)
        seen.add(name)
    return names


def rows_above(rows: Sequence[Sequence[str]], header: int) -> list[str]:
    if not any(cell.strip() for row in rows[:header] for cell in row):
        return []
    return [f"The header is row {header + 1}; what stands above it was not loaded."]


def padding(names: Sequence[str], columns: Sequence[Column]) -> np.ndarray:
    """Which rows are empty, or say the header again, as happens where exports were joined."""
    is_empty = np.ones(len(columns[0]) if columns else 0, bool)
    is_header = is_empty.copy()
    for name, column in zip(names, columns, strict=True):
        if not (is_empty.any() or is_header.any()):
            break
        cells = pc.utf8_trim(column.fill_null(""), " \t\r\n\u3000\xa0\ufeff\x1a")
        is_empty &= pc.equal(cells, "").to_numpy()
        is_header &= pc.equal(cells, name).to_numpy()
    return is_empty | is_header
