"""Files, streams and Python values, read into rows.

Each format's reader gives a `Sheet` of text; `assembling` then chooses its columns and reads their values.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from nmsql.read.options import Options

if TYPE_CHECKING:
    from nmsql.read.decoding import read_text
    from nmsql.read.sources import read, read_lines

__all__ = ["Options", "read", "read_lines", "read_text"]
_MODULES = {"read": "sources", "read_lines": "sources", "read_text": "decoding"}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `nmsql --help` does not wait for Arrow.
    if name in _MODULES:
        return getattr(import_module(f"nmsql.read.{_MODULES[name]}"), name)
    raise AttributeError(f"module 'nmsql.read' has no attribute {name!r}")
