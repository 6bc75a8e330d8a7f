"""Checking ids and reading labels."""

import unicodedata

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nmsql.read.faults import CellError
from nmsql.read.sheet import Column, first_true, shortened

# What databases and data frames write for a missing value.
MISSING = ("null", "none", "nan", "nat", "na", "n/a", "#n/a", "<na>", "\\n", "-", "--", "—", "无", "無")
_MEANINGS: dict[object, bool | None] = {
    **dict.fromkeys((1, "true", "t", "yes", "y", "novel", "new", "是", "新", "新颖", "新穎"), True),
    **dict.fromkeys((0, "false", "f", "no", "n", "redundant", "repeat", "否", "重复", "重複", "冗余"), False),
    **dict.fromkeys(MISSING),
}


def labels(values: Column) -> pa.Array:
    """True for novel, false for a repeat and null for no label."""
    encoded = pc.dictionary_encode(values).combine_chunks()
    meanings = []
    for index, value in enumerate(encoded.dictionary.to_pylist()):
        word = unicodedata.normalize("NFKC", value).lower()
        try:
            meanings.append(_MEANINGS[word if word in _MEANINGS else float(word.replace(",", "."))])
        except (KeyError, ValueError):
            raise CellError(
                f"the label {shortened(value)} is none of 1/0, true/false and yes/no."
                ' Name another column with --label, or none with --label "".',
                pc.index(encoded.indices, index).as_py(),
            ) from None
    return pa.array(meanings, pa.bool_()).take(encoded.indices)


def keys(values: Column) -> Column:
    """Ids or topics. Where all are like 12.0, they were whole numbers until a data frame saved them."""
    filled = values.drop_null()
    if (
        len(filled)
        and filled[0].as_py().endswith(".0")
        and pc.all(pc.match_substring_regex(filled, r"^\d+\.0$")).as_py()
    ):
        return pc.utf8_slice_codeunits(values, 0, -2)
    return values


def check_ids(values: Column) -> None:
    """Rounded ids collide, and one row would replace another."""
    if not holds_byte(values, "+"):
        return
    if (index := first_true(pc.match_substring_regex(values, r"^\d([.,]\d+)?[eE]\+\d\d$"))) is not None:
        raise CellError(
            f"the id {values[index].as_py()} has lost digits, as long numbers do in Excel and in float columns."
            ' Export it as text, name another column with --id, or use none with --id "".',
            index,
        )


def holds_byte(values: Column, character: str) -> bool:
    """Whether an ASCII character may occur in the column. Scanning its buffers is far quicker than its values."""
    buffers = (chunk.buffers()[2] for chunk in values.chunks)
    return any(buffer is not None and (np.frombuffer(buffer, np.uint8) == ord(character)).any() for buffer in buffers)
