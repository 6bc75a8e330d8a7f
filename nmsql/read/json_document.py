"""A JSON document: a list of records, perhaps wrapped in objects as web APIs send it."""

import json
from collections.abc import Iterator
from typing import Any

from nmsql.read.jsonl import DECODER, json_fault, read_jsonl
from nmsql.read.names import role_of
from nmsql.read.options import Options
from nmsql.read.originals import JsonDocument
from nmsql.read.records import records_sheet
from nmsql.read.sheet import InputError, Sheet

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
    found = dict(_record_lists(document, (), options))
    if len(found) > 1:
        paths = ", ".join(repr(".".join(path)) for path in found)
        raise InputError(f"it holds several lists of records ({paths}). Save the one that you want as its own file.")
    for path, records in found.items():
        return records_sheet(records, options, "record", lambda path=path: JsonDocument(document, path))  # type: ignore[misc]
    return read_jsonl(data, options)


def _has_text(value: Any, options: Options) -> bool:
    return isinstance(value, dict) and any(role_of(name, options) in ("text", "title") for name in value)


def _record_lists(value: Any, path: tuple[str, ...], options: Options) -> Iterator[tuple[tuple[str, ...], list[Any]]]:
    if isinstance(value, list):
        if any(_has_text(record, options) for record in value[:100]):
            yield path, value
    elif isinstance(value, dict) and len(path) < _DEEPEST_WRAPPING:
        for name, inner in value.items():
            yield from _record_lists(inner, (*path, name), options)
