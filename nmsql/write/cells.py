"""The values that DuckDB returns, as JSON and as text."""

import json
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime, time
from decimal import Decimal
from json.encoder import encode_basestring
from typing import Any

Spelling = Callable[[Any], str]
_encode = json.JSONEncoder(ensure_ascii=False).encode
_BOOLEAN = ("false", "true").__getitem__


def jsonable(value: Any) -> Any:
    """JSON has no NaN or infinity, so those become null."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, Decimal):
        # As text only where a float would lose digits.
        if value == value.to_integral_value():
            return int(value)
        return float(value) if Decimal(repr(float(value))) == value else str(value)
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, bytes):
        return value.hex()
    if isinstance(value, list | tuple):
        return [jsonable(each) for each in value]
    if isinstance(value, dict):
        return {as_text(name): jsonable(each) for name, each in value.items()}
    return str(value)


def as_json(value: Any) -> str:
    return _JSON.get(type(value), _other_json)(value)


def as_text(value: Any) -> str:
    return _TEXT.get(type(value), _other_text)(value)


def json_column(values: Sequence[Any]) -> list[str]:
    return _column(values, _JSON, as_json)


def text_column(values: Sequence[Any]) -> list[str]:
    return _column(values, _TEXT, as_text)


def in_blocks(rows: Sequence[Sequence[Any]], size: int = 2000) -> Iterator[Iterable[Sequence[Any]]]:
    """The columns of each block of rows. A block is small enough to stay in the processor's cache."""
    return (zip(*rows[start : start + size], strict=True) for start in range(0, len(rows), size))


def _column(values: Sequence[Any], spellings: Mapping[type, Spelling], any_value: Spelling) -> list[str]:
    """A column of SQL has one type, so its spelling is looked up once."""
    kinds = set(map(type, values)) - {type(None)}
    spell, null = spellings.get(kinds.pop(), any_value) if len(kinds) == 1 else any_value, any_value(None)
    return [null if value is None else spell(value) for value in values]


def _json_list(values: list[Any]) -> str:
    return f"[{', '.join(map(as_json, values))}]"


def _other_json(value: Any) -> str:
    return _encode(jsonable(value))


def _other_text(value: Any) -> str:
    return as_json(value) if isinstance(value, tuple | dict) else str(jsonable(value))


_JSON: dict[type, Spelling] = {
    str: encode_basestring,
    int: str,
    bool: _BOOLEAN,
    list: _json_list,
    float: lambda number: repr(number) if math.isfinite(number) else "null",
    datetime: lambda moment: f'"{moment.isoformat()}"',
}
_TEXT: dict[type, Spelling] = {
    **dict.fromkeys((str, int, float, Decimal, datetime), str),
    bool: _BOOLEAN,
    list: _json_list,
    type(None): lambda _: "",
}
