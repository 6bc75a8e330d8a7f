"""Checking ids and reading labels."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nmsql.read.sheet import CellError, Column, first_true, shortened

# What databases and data frames write for a missing value.
MISSING = ("null", "none", "nan", "nat", "na", "n/a", "#n/a", "<na>", "\\n", "-", "--", "—", "无", "無")
_NOVEL = ("1", "1.0", "true", "t", "yes", "y", "novel", "new", "是", "新", "新颖", "新穎")
_REPEAT = ("0", "0.0", "false", "f", "no", "n", "redundant", "repeat", "否", "重复", "重複", "冗余")


def labels(values: Column) -> Column:
    """True for novel, false for a repeat and null for no label."""
    words = pc.utf8_lower(values)
    meanings = {**dict.fromkeys(_NOVEL, True), **dict.fromkeys(_REPEAT, False), **dict.fromkeys(MISSING)}
    places = pc.index_in(words, pa.array(list(meanings)))
    if (index := first_true(pc.and_(pc.is_null(places), pc.is_valid(words)))) is not None:
        raise CellError(
            f"the label {shortened(values[index].as_py())} is none of 1/0, true/false and yes/no."
            ' Name another column with --label, or none with --label "".',
            index,
        )
    return pc.take(pa.array(list(meanings.values()), pa.bool_()), places)


def ids(values: Column) -> Column:
    """The ids, provided that none has been rounded: rounded ids collide, and one row would replace another."""
    if not holds_byte(values, "+"):
        return values
    if (index := first_true(pc.match_substring_regex(values, r"^\d([.,]\d+)?[eE]\+\d\d$"))) is not None:
        raise CellError(
            f"the id {values[index].as_py()} has lost digits, as long numbers do in Excel and in float columns."
            ' Export it as text, name another column with --id, or use none with --id "".',
            index,
        )
    return values


def holds_byte(values: Column, character: str) -> bool:
    """Whether an ASCII character may occur in the column. Scanning its buffers is far quicker than its values."""
    buffers = (chunk.buffers()[2] for chunk in values.chunks)
    return any(buffer is not None and (np.frombuffer(buffer, np.uint8) == ord(character)).any() for buffer in buffers)
