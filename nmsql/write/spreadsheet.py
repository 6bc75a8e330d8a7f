"""CSV that a spreadsheet opens safely."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Sequence

# A spreadsheet ignores leading white space when it looks for a formula, and some accept the full-width signs.
_FORMULA = re.compile(r"[\t\r]|[\s\x00-\x1f]*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]?([0-9][0-9,]*\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?%?|-+")


def defuse(cell: str) -> str:
    """The cell, with an apostrophe before it if a spreadsheet would run it. Numbers such as -1.5 stay as they are."""
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def csv_bytes(rows: Iterable[Sequence[str]], separator: str = ",", *, mark: bool = True) -> bytes:
    """Excel needs a byte-order mark to read UTF-8. Other programs trip on it, so plain ASCII goes without."""
    lines = _Lines()
    csv.writer(lines, delimiter=separator).writerows(map(defuse, row) for row in rows)
    text = lines.getvalue()
    return (codecs.BOM_UTF8 if mark and not text.isascii() else b"") + text.encode(errors="replace")


class _Lines(io.StringIO):
    """Ends rows with a line feed. Told to do so itself, csv would leave a carriage return in a cell unquoted."""

    def write(self, row: str) -> int:
        return super().write(row[:-2] + "\n")
