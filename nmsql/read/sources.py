"""Reading any source into rows."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from nmsql.errors import NmsqlError
from nmsql.read.assembling import assemble
from nmsql.read.decoding import to_utf8
from nmsql.read.faults import InputError
from nmsql.read.formats import read_sheet
from nmsql.read.frames import is_frame, read_frame
from nmsql.read.incoming import Incoming
from nmsql.read.jsonl import DECODER, json_fault
from nmsql.read.loading import Ahead, load, unpacked
from nmsql.read.options import Options
from nmsql.read.originals import Values
from nmsql.read.records import record_cells, records_sheet
from nmsql.read.sheet import Sheet
from nmsql.read.zones import zone_named


def each_source(sources: Iterable[Any]) -> Iterator[Any]:
    """The sources, with any collection of `Path` objects spread out."""
    for source in sources:
        if isinstance(source, Iterator) and not hasattr(source, "read"):
            source = list(source)
        if not isinstance(source, list | tuple) or not source:
            yield source
        elif all(isinstance(each, os.PathLike) for each in source):
            yield from source
        elif all(map(_names_a_file, source)):
            # Texts may come from anyone, so one is never opened as a file; nor is a file's name stored as news.
            raise NmsqlError(
                f"A list of strings is a list of texts, but these are names of files, such as {source[0]!r}. "
                "Give files as separate arguments or as Path objects, and such texts as {'text': ...}."
            )
        else:
            yield source


def _names_a_file(value: Any) -> bool:
    # Unlike Path.is_file, this does not raise for a text that is too long to be a name.
    return isinstance(value, str) and os.path.isfile(value) and bool(Path(value).suffix)  # noqa: PTH113


def read(source: Any, options: Options | None = None, *, originals: bool = False, needs_text: bool = True) -> Incoming:
    """Read a file, a folder, "-" for standard input, a data frame, or an iterable of strings or dicts.

    With `originals`, the result keeps what `nmsql.write.originals` needs.
    Without `needs_text`, as for a file of labels, a row needs only an id.
    """
    options = options or Options()
    zone_named(options.timezone)
    label, name = "the input", None
    try:
        if isinstance(source, str) and source == "-":
            label = "standard input"
            sheet = read_sheet(unpacked(sys.stdin.buffer.read()), None, options)
        elif isinstance(source, str | os.PathLike):
            label, name = os.fsdecode(source), _printable(Path(source).absolute().name)
            sheet = _path_sheet(source, options)
        else:
            sheet = _python_sheet(source, options)
        return assemble(sheet, name, options, originals=originals, needs_text=needs_text)
    except InputError as error:
        raise error.naming(_printable(label)) from None
    except MemoryError:
        raise NmsqlError(f"{_printable(label)}: it does not fit in memory. Split it into smaller files.") from None


def read_lines(lines: Iterable[Any], options: Options | None = None, first_row: int = 1) -> Incoming:
    """Read a few lines of a stream, as bytes or strings: each a JSON object or plain text. Dicts are taken as they are.

    A column that an option names may be missing, since these lines are only part of the stream.
    """
    options = options or Options()
    records, numbers = [], []
    try:
        for number, line in enumerate(lines, first_row):
            if (record := _line_record(line, number, options)) is not None:
                records.append(record)
                numbers.append(number)
        cells = record_cells(records, numbers, options, "line")
        sheet = Sheet(*cells, np.array(numbers, np.int64), "line", None)
        return assemble(sheet, None, options, originals=False, must_exist=False)
    except InputError as error:
        if error.number is None and len(numbers) == 1:
            error.number, error.unit = numbers[0], "line"
        raise error.naming("the input") from None


def _line_record(line: Any, number: int, options: Options) -> Any:
    if isinstance(line, bytes):
        try:
            line = to_utf8(line, options.encoding).decode()
        except InputError as error:
            raise InputError(str(error), number, "line") from None
    if not isinstance(line, str):
        return line
    line = line.lstrip("\ufeff").strip()
    is_json = options.format in ("json", "jsonl") or (options.format is None and re.match(r'\{\s*["}]', line))
    try:
        return DECODER.decode(line) if line and is_json else line or None
    except (ValueError, RecursionError) as error:
        raise json_fault(error, number) from None


def _path_sheet(source: str | os.PathLike[str], options: Options) -> Sheet:
    path = Path(source)
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises for a name that is too long.
        from nmsql.read.plain import read_folder

        return read_folder(path, options)
    return read_sheet(source.take() if isinstance(source, Ahead) else load(path), path.name, options)


def _python_sheet(source: Any, options: Options) -> Sheet:
    if is_frame(source):
        return read_frame(source, options)
    if hasattr(source, "read"):
        data = source.read()
        data = data.encode(errors="replace") if isinstance(data, str) else unpacked(data)
        return read_sheet(data, str(getattr(source, "name", "")), options)
    if isinstance(source, Mapping | bytes) or not isinstance(source, Iterable):
        raise InputError(f"give a path, a data frame, or a list of strings or dicts, not a {type(source).__name__}.")
    values = source.to_pylist() if hasattr(source, "to_pylist") else list(source)
    return records_sheet(values, options, "row", lambda: Values(values))


def _printable(name: str) -> str:
    """A file's name need not be valid Unicode, and the database's text must be."""
    return name.encode(errors="backslashreplace").decode()
