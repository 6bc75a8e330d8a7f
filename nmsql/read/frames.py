"""Parquet files and data frames."""

from typing import Any

import numpy as np
import pyarrow as pa

from nmsql.read.faults import InputError
from nmsql.read.limits import TOO_PACKED, most_unpacked
from nmsql.read.names import key, role_of
from nmsql.read.options import ROLES, Options
from nmsql.read.originals import Frame
from nmsql.read.sheet import Sheet, as_text, flat_columns, text_column


def is_frame(value: Any) -> bool:
    return hasattr(value, "__arrow_c_stream__") and (hasattr(value, "columns") or hasattr(value, "schema"))


def read_parquet(data: bytes, options: Options) -> Sheet:
    from pyarrow.parquet import ParquetFile

    try:
        file = ParquetFile(pa.BufferReader(data))
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        # A value that is the same in every row takes no room in the file, but four bytes a row in memory.
        size = sum(group.total_byte_size + 4 * group.num_rows * group.num_columns for group in groups)
        if size > most_unpacked(len(data)):
            raise InputError(TOO_PACKED)
        table = file.read()
        table.validate(full=True)
    except (pa.ArrowException, OSError, ValueError) as error:
        raise InputError(f"it is not a sound Parquet file ({str(error).strip()}).") from None
    return _sheet(table, table, options)


def read_frame(frame: Any, options: Options) -> Sheet:
    if not hasattr(frame, "iloc"):
        table = pa.table(frame)
        return _sheet(table, frame if hasattr(frame, "__getitem__") and hasattr(frame, "__len__") else table, options)
    # A pandas column may mix types, which Arrow refuses, and its index may be the id.
    columns = {str(name): frame.index.get_level_values(name) for name in frame.index.names if name is not None}
    columns |= {str(name): column for name, column in frame.items()}
    given = [key(name.split(".")[0]) for role in ROLES if (name := getattr(options, role))]
    wanted = {name: column for name, column in columns.items() if role_of(name, options) or key(name) in given}
    sheet = _sheet(pa.table({name: _from_pandas(column) for name, column in wanted.items()}), frame, options)
    sheet.names, sheet.numbers = list(columns), np.arange(1, len(frame) + 1)
    return sheet


def _from_pandas(column: Any) -> Any:
    # Arrow would give all the times in a column of objects the zone of the first.
    if column.dtype == object and not any(isinstance(value, dict) for value in column[:100]):
        return text_column(column.tolist())
    try:
        return pa.array(column, from_pandas=True)
    except (pa.ArrowException, ValueError, OverflowError):
        return text_column(column.tolist())


def _sheet(table: pa.Table, frame: Any, options: Options) -> Sheet:
    names, columns = flat_columns(table, options)
    cells = {name: as_text(column) for name, column in columns.items()}
    return Sheet(names, cells, np.arange(1, len(table) + 1), "row", lambda: Frame(frame))
