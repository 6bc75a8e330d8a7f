"""Telling a snapshot from any other SQLite file, and reading what it says about itself."""

import json
import re
import sqlite3
from pathlib import Path
from typing import Any

# SQLite keeps both in a file's header.
APPLICATION_ID = int.from_bytes(b"nmsq")
FORMAT = 1


def is_snapshot(file: Path) -> bool:
    try:
        with file.open("rb") as opened:
            header = opened.read(72)
    except OSError:
        return False
    return header.startswith(b"SQLite format 3\0") and int.from_bytes(header[68:]) == APPLICATION_ID


def site_name(database: Path) -> str:
    """What Datasette calls the database: the file's stem, less what Datasette cannot open or keeps for itself."""
    name = re.sub(r"[?#%\x00-\x1f\ud800-\udfff]", "_", database.stem)
    return f"db{name}" if name in ("-", "_internal", "_memory") or name.startswith(".") else name


def connect(file: Path) -> sqlite3.Connection:
    """A snapshot is replaced but never changed, so reading it takes no lock."""
    return sqlite3.connect(f"{file.absolute().as_uri()}?immutable=1&mode=ro", uri=True, check_same_thread=False)


def facts(connection: sqlite3.Connection) -> dict[str, Any]:
    return {key: json.loads(value) for key, value in connection.execute("select key, value from site_facts")}
