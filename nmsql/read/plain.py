"""Plain text: a file with one text to a line, or a folder with one to a file."""

import os
import re
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nmsql.read.decoding import as_one_value, read_text
from nmsql.read.faults import InputError
from nmsql.read.jsonl import line_spans, with_line_feeds
from nmsql.read.options import Options
from nmsql.read.originals import Values
from nmsql.read.sheet import Sheet, text_column, trimmed
from nmsql.wording import listed

_TEXT_SUFFIXES = ("", ".txt", ".text", ".md")


def read_plain(data: bytes, options: Options) -> Sheet:
    data = with_line_feeds(data).removesuffix(b"\x1a")
    lines = pc.split_pattern(as_one_value(data).cast(pa.large_string()), "\n").flatten()
    step = 2**16
    texts = trimmed(pa.chunked_array([lines[at : at + step] for at in range(0, len(lines), step)]).cast(pa.string()))
    numbers = np.flatnonzero(texts.is_valid().to_numpy()) + 1
    name = options.text or "text"
    return Sheet([name], {name: texts.drop_null()}, numbers, "line", lambda: line_spans("text", data, numbers))


def read_folder(folder: Path, options: Options) -> Sheet:
    """Ids start with the folder's name, so that monday/1.txt and tuesday/1.txt are two documents."""
    found = [path.relative_to(folder) for path in folder.rglob("*") if path.is_file()]
    visible = sorted((path for path in found if not any(part.startswith(".") for part in path.parts)), key=_natural)
    paths = [path for path in visible if _is_text(path)]
    others = [str(path) for path in visible if not _is_text(path)]
    if others and not paths:
        raise InputError(f"it holds no .txt or .md file. Name the files to read, such as {folder / others[0]}.")
    cells = {
        options.text or "text": text_column([read_text(folder / path, options.encoding) for path in paths]),
        "id": text_column([_as_id(folder.resolve().name / path) for path in paths]),
    }
    sheet = Sheet(list(cells), cells, np.arange(1, len(paths) + 1), "file", lambda: Values([folder / p for p in paths]))
    if others:
        some = listed(list(map(repr, others)), 5)
        sheet.notes.append(f"Files left out for not being .txt or .md: {len(others):,} ({some}).")
    return sheet


def _as_id(path: Path) -> str:
    """A name that is not UTF-8, as from a Windows archive, has its bytes spelled out, so that it stays distinct."""
    return os.fsencode(path.as_posix()).decode(errors="backslashreplace")


def _is_text(path: Path) -> bool:
    return Path(path.name.lower().removesuffix(".gz")).suffix in _TEXT_SUFFIXES


def _natural(path: Path) -> list[str | int]:
    """2.txt comes before 10.txt."""
    return [int(part) if index % 2 else part for index, part in enumerate(re.split(r"([0-9]+)", path.as_posix()))]
