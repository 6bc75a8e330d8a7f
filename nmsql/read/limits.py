"""The sizes past which input is refused. docs/input.md states them."""

MAX_CELL_CHARACTERS = 2_000_000
MAX_NESTING = 100
MAX_WORKBOOK_CELLS = 30_000_000
# News unpacks to 3-10 times its size. Only a file that passes both of these is taken for a bomb.
MAX_EXPANSION = 200
FREE_UNPACKED_BYTES = 32 * 2**20


def most_unpacked(packed: int) -> int:
    """How many bytes a compressed file of this size may hold."""
    return max(FREE_UNPACKED_BYTES, packed * MAX_EXPANSION)


TOO_LONG = f"a value is longer than the limit of {MAX_CELL_CHARACTERS:,} characters. Split it into several rows."
TOO_DEEP = f"it is nested deeper than the limit of {MAX_NESTING} levels."
TOO_PACKED = f"it unpacks to more than {MAX_EXPANSION} times its size, which is the limit."
