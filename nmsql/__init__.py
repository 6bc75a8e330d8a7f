"""Find what is new in a stream of Chinese and English text."""

from typing import TYPE_CHECKING, Any

from nmsql.errors import NmsqlError

if TYPE_CHECKING:
    from nmsql.database import Database

__all__ = ["Database", "NmsqlError"]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `nmsql --help` does not wait for DuckDB.
    if name == "Database":
        from nmsql.database import Database

        return Database
    raise AttributeError(f"module 'nmsql' has no attribute {name!r}")
