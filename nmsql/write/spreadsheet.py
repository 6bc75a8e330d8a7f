"""CSV that a spreadsheet opens safely."""

import codecs
import csv
import re
from collections.abc import Sequence
from typing import Any

from nmsql.write.cells import in_blocks, text_column

# A spreadsheet ignores leading white space when it looks for a formula, and some accept the full-width signs.
_SIGNS = r"[=+\-@＝＋－＠]"
_FORMULA = re.compile(rf"[\t\r]|[\s\x00-\x1f]*{_SIGNS}")
_NUMBER = re.compile(r"[+-]?([0-9][0-9,]*\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?%?|-+")
# In cells that each follow a NUL, one that may be a formula.
_SUSPECT = re.compile(rf"\x00(?:[\s\x01-\x1f]|{_SIGNS})")


def defuse(cell: str) -> str:
    """The cell, with an apostrophe before it if a spreadsheet would run it. Numbers such as -1.5 stay as they are."""
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def csv_bytes(rows: Sequence[Sequence[Any]], separator: str = ",", *, mark: bool = True) -> bytes:
    """Excel needs a byte-order mark to read UTF-8. Other programs trip on it, so plain ASCII goes without."""
    blocks = []
    for columns in in_blocks(rows):
        lines = _Lines()
        csv.writer(lines, delimiter=separator).writerows(zip(*map(_cells, columns), strict=True))
        # Told to end rows with a line feed itself, csv would leave a carriage return in a cell unquoted.
        blocks.append("".join([line[:-2] + "\n" for line in lines]).encode(errors="replace"))
    return b"".join([codecs.BOM_UTF8, *blocks] if mark and not all(map(bytes.isascii, blocks)) else blocks)


def _cells(values: Sequence[Any]) -> list[str]:
    cells = text_column(values)
    return list(map(defuse, cells)) if _SUSPECT.search("\x00".join(["", *cells])) else cells


class _Lines(list[str]):
    write = list.append
