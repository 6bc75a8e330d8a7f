"""Sheets from Python values: parsed JSON, or the strings and dicts that a caller gives."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from nmsql.read.faults import InputError
from nmsql.read.limits import MAX_NESTING, TOO_DEEP
from nmsql.read.names import role_of
from nmsql.read.options import Options
from nmsql.read.originals import Original
from nmsql.read.sheet import Column, Sheet, text_column

_NESTED = (dict, list, tuple)


def records_sheet(records: Sequence[Any], options: Options, unit: str, original: Callable[[], Original]) -> Sheet:
    numbers = np.arange(1, len(records) + 1)
    return Sheet(*record_cells(records, numbers, options, unit), numbers, unit, original)


def record_cells(
    records: Sequence[Any], numbers: Sequence[int] | np.ndarray, options: Options, unit: str
) -> tuple[list[str], dict[str, Column]]:
    """The names and wanted cells of records, in which the field `b` of a field `a` is the column `a.b`."""
    names: dict[Any, Any] = {}
    flat = []
    for record, number in zip(records, numbers, strict=True):
        if isinstance(record, str) or record is None or (isinstance(record, float) and record != record):
            record = {options.text or "text": record}
        elif not isinstance(record, Mapping):
            message = f"it is a {type(record).__name__}, where a string or an object with named fields is needed."
            raise InputError(message, int(number), unit)
        elif any(isinstance(value, _NESTED) for value in record.values()):
            if _is_too_deep(record):
                raise InputError(TOO_DEEP, int(number), unit)
            record = _flattened(record)
        names.update(record)
        flat.append(record)
    wanted = [name for name in names if role_of(str(name), options)]
    return list(map(str, names)), {str(name): text_column([record.get(name) for record in flat]) for name in wanted}


def _is_too_deep(record: Mapping[Any, Any]) -> bool:
    level = [value for value in record.values() if isinstance(value, _NESTED)]
    for _ in range(MAX_NESTING - 1):
        inside = (value for nest in level for value in (nest.values() if isinstance(nest, dict) else nest))
        # Each once, or a record that holds itself twice would double at every level.
        if not (level := list({id(value): value for value in inside if isinstance(value, _NESTED)}.values())):
            return False
    return True


def _flattened(record: Mapping[Any, Any], prefix: str = "") -> dict[str, Any]:
    flat = {}
    for name, value in record.items():
        if isinstance(value, dict):
            flat.update(_flattened(value, f"{prefix}{name}."))
        else:
            flat[f"{prefix}{name}"] = value
    return flat
