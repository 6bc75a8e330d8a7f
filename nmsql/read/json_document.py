"""A JSON document: a list of records, perhaps wrapped in objects as web APIs send it."""

import json
from collections.abc import Iterator
from typing import Any

from nmsql.read.faults import InputError
from nmsql.read.jsonl import DECODER, json_fault, read_jsonl
from nmsql.read.names import key, role_of
from nmsql.read.options import Options
from nmsql.read.originals import JsonDocument
from nmsql.read.records import records_sheet
from nmsql.read.sheet import Sheet

_DEEPEST_WRAPPING = 4


def read_json(data: bytes, options: Options) -> Sheet:
    text = data.decode().strip("\x1a")
    try:
        document = DECODER.decode(text)
    except json.JSONDecodeError as error:
        if not text.strip() or (error.msg == "Extra data" and not text.lstrip().startswith("[")):
            return read_jsonl(data, options)
        raise json_fault(error, error.lineno) from None
    except (ValueError, RecursionError) as error:
        raise json_fault(error, None) from None
    if isinstance(document, list):
        return records_sheet(document, options, "record", lambda: JsonDocument(document, ()))
    if isinstance(document, dict) and (rows := _transposed(document, options)):
        return records_sheet(rows, options, "record", lambda: JsonDocument(rows, ()))
    found = {} if _is_record(document, options) else dict(_record_lists(document, (), options))
    if not found:
        return read_jsonl(data, options)
    if len(found) > 1:
        paths = ", ".join(repr(".".join(path)) for path in found)
        raise InputError(f"it holds several lists of records ({paths}). Save the one that you want as its own file.")
    path, records = found.popitem()
    return records_sheet(records, options, "record", lambda: JsonDocument(document, path))


def _transposed(document: dict[str, Any], options: Options) -> list[dict[str, Any]]:
    """The rows of a document that is saved column by column, as pandas does unless told otherwise."""
    columns = [
        list(column.values()) if isinstance(column, dict) and all(map(str.isdigit, column)) else column
        for column in document.values()
    ]
    if not _has_text(document, options) or not all(isinstance(column, list) for column in columns):
        return []
    if len(set(map(len, columns))) > 1 or any(isinstance(column[0], dict) for column in columns if column):
        return []
    return [dict(zip(document, row, strict=True)) for row in zip(*columns, strict=True)]


def _is_record(value: Any, options: Options) -> bool:
    """A post with a list of comments is one record, while a wrapper may have a title or a status message."""
    fields = value.items() if isinstance(value, dict) else ()
    texts = (name for name, field in fields if isinstance(field, str) and role_of(name, options) == "text")
    return any(key(name) not in ("message", "description", "summary") for name in texts)


def _has_text(value: Any, options: Options) -> bool:
    return isinstance(value, dict) and any(role_of(name, options) in ("text", "title") for name in value)


def _record_lists(value: Any, path: tuple[str, ...], options: Options) -> Iterator[tuple[tuple[str, ...], list[Any]]]:
    if isinstance(value, list):
        if any(_has_text(record, options) for record in value[:100]):
            yield path, value
    elif isinstance(value, dict) and len(path) < _DEEPEST_WRAPPING:
        for name, inner in value.items():
            yield from _record_lists(inner, (*path, name), options)
