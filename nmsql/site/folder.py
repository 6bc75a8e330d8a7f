"""Publishing into a folder that `datasette` serves, beside whatever else the folder holds."""

import json
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from nmsql.errors import NmsqlError
from nmsql.progress import Progress
from nmsql.site import catalogue, copying, recognising, snapshot
from nmsql.store.connection import writing

DRAFT_PREFIX = ".nmsql-publishing-"
ABANDONED_SECONDS = 24 * 3600


def publish(database: Path, folder: Path, wait: float, progress: Progress) -> Path:
    """Each file is put in place whole, so a failure leaves the last snapshot as it was."""
    name = recognising.site_name(database)
    file = folder / f"{name}.db"
    is_new = not folder.exists()
    try:
        metadata = _own_metadata(folder)
        if file.exists() and not recognising.is_snapshot(file):
            raise _in_the_way(file)
        folder.mkdir(parents=True, exist_ok=True)
        _clear_abandoned(folder)
        with tempfile.TemporaryDirectory(prefix=DRAFT_PREFIX, dir=folder) as drafts:
            copy, draft = Path(drafts, "copy.duckdb"), Path(drafts, "snapshot")
            stamp = copying.copy(database, copy, wait)
            with writing(copy, wait) as source:
                snapshot.write(source, draft, stamp, progress)
            described = metadata.setdefault("databases", {}).setdefault(name, {})
            for key, value in catalogue.metadata(_columns(draft)).items():
                described[key] = described.get(key, {}) | value if isinstance(value, dict) else value
            _write_json(Path(drafts, "metadata"), metadata).replace(folder / "metadata.json")
            if not (folder / "settings.json").exists():
                _write_json(Path(drafts, "settings"), catalogue.SETTINGS).replace(folder / "settings.json")
            draft.replace(file)
    except (OSError, sqlite3.OperationalError) as error:
        raise NmsqlError(f"Cannot publish to {folder}: {getattr(error, 'strerror', None) or error}.") from None
    finally:
        if is_new:
            with suppress(OSError):  # Only if nothing was published, and it is empty.
                folder.rmdir()
    return file


def _own_metadata(folder: Path) -> dict[str, Any]:
    """What an earlier publication wrote, with anything that the user has added since, such as a title or licence."""
    for file in folder.glob("metadata.*"):
        if file.suffix in (".yml", ".yaml"):
            raise _in_the_way(file)
    file = folder / "metadata.json"
    if not file.exists():
        return {"plugins": {"nmsql": {}}}
    with suppress(ValueError, TypeError, KeyError):
        metadata = json.loads(file.read_bytes())
        if "nmsql" in metadata["plugins"]:
            return metadata
    raise _in_the_way(file)


def _in_the_way(file: Path) -> NmsqlError:
    return NmsqlError(f"{file} is in the way, and nmsql did not write it. Move it, or publish to another folder.")


def _clear_abandoned(folder: Path) -> None:
    for drafts in folder.glob(f"{DRAFT_PREFIX}*"):
        with suppress(OSError):
            if time.time() - drafts.stat().st_mtime > ABANDONED_SECONDS:
                shutil.rmtree(drafts)


def _columns(file: Path) -> dict[str, list[str]]:
    with closing(recognising.connect(file)) as connection:
        names = connection.execute("select name from sqlite_master where type in ('table', 'view')").fetchall()
        query = "select name from pragma_table_info(?)"
        return {name: [column for (column,) in connection.execute(query, [name])] for (name,) in names}


def _write_json(file: Path, value: dict[str, Any]) -> Path:
    # In ASCII, since Datasette reads these in the locale's encoding.
    file.write_text(json.dumps(value, indent=2) + "\n", encoding="ascii")
    return file
