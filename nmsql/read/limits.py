"""The sizes past which input is refused. docs/input.md states them."""

MAX_CELL_CHARACTERS = 2_000_000
# Room for such a text when JSON spends six bytes on each character.
MAX_ROW_BYTES = 16_000_000
MAX_NESTING = 100
# Excel's own limit.
MAX_COLUMNS = 16_384
# For workbooks and ragged tables, whose empty cells take no room in the file but do in memory.
MAX_CELLS = 30_000_000
MAX_TAGS = 50_000
# Only a file that passes both of these is taken for a bomb.
MAX_EXPANSION = 200
FREE_UNPACKED_BYTES = 32_000_000

TOO_LONG = f"a value is longer than the limit of {MAX_CELL_CHARACTERS:,} characters. Split it into several rows."
TOO_BIG = f"it is larger than the limit of {MAX_ROW_BYTES // 10**6} MB for a row. Split it into several rows."
TOO_DEEP = f"it is nested deeper than the limit of {MAX_NESTING} levels."
TOO_PACKED = f"it unpacks to more than {MAX_EXPANSION} times its size, which is the limit."


def most_unpacked(packed: int) -> int:
    """How many bytes a compressed file of this size may hold."""
    return max(FREE_UNPACKED_BYTES, packed * MAX_EXPANSION)
