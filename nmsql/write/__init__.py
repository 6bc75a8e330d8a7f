"""Rows out: tables for people, CSV and JSON Lines for programs, and kept rows in the format that they came in."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from nmsql.write.printing import print_table
from nmsql.write.spreadsheet import defuse

if TYPE_CHECKING:
    from nmsql.write.originals import kept, write_all_kept, write_kept

__all__ = ["defuse", "kept", "print_table", "write_all_kept", "write_kept"]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that printing a query's rows does not wait for Arrow.
    if name in __all__:
        return getattr(import_module("nmsql.write.originals"), name)
    raise AttributeError(f"module 'nmsql.write' has no attribute {name!r}")
