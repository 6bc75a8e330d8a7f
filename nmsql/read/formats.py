"""Telling an input's format, and handing it to that format's reader."""

import re
from pathlib import PurePath

from nmsql.read.decoding import to_utf8
from nmsql.read.faults import InputError
from nmsql.read.options import Options
from nmsql.read.sheet import Sheet

_SIGNATURES = {b"PAR1": "parquet", b"PK\x03\x04": "xlsx", b"\xd0\xcf\x11\xe0": "xlsx"}
_UNREADABLE = re.compile(
    rb"%PDF-|\x89PNG|\xff\xd8\xff|GIF8[79]a|BZh\d1AY"
    rb"|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a|SQLite format|.{8}DUCK\W",
    re.DOTALL,
)
_SUFFIXES = {
    **dict.fromkeys((".jsonl", ".ndjson"), "jsonl"),
    **dict.fromkeys((".rss", ".atom", ".xml", ".rdf"), "feed"),
    **dict.fromkeys((".tsv", ".tab"), "tsv"),
    **dict.fromkeys((".parquet", ".pq"), "parquet"),
    ".csv": "csv",
    ".json": "json",
    ".xlsx": "xlsx",
}


def read_sheet(data: bytes, name: str | None, options: Options) -> Sheet:
    """The readers are imported as they are needed: most bring a library with them."""
    signed = next((kind for signature, kind in _SIGNATURES.items() if data.startswith(signature)), None)
    kind = options.format or signed or _SUFFIXES.get(PurePath((name or "").lower().removesuffix(".gz")).suffix)
    if kind == "parquet":
        from nmsql.read.frames import read_parquet

        return read_parquet(data, options)
    if kind == "xlsx":
        from nmsql.read.workbook import read_workbook

        return read_workbook(data, options)
    if _UNREADABLE.match(data):
        raise InputError("it is a picture, PDF, archive or database, and not text. Export or unpack it first.")
    notes: list[str] = []
    sheet = _read_text(to_utf8(data, options.encoding, notes), kind, options)
    sheet.notes += notes
    return sheet


def _read_text(data: bytes, kind: str | None, options: Options) -> Sheet:
    kind = kind or _by_content(data, options)
    if kind == "json" or (kind == "jsonl" and re.match(rb"\s*\[", data)):
        from nmsql.read.json_document import read_json

        return read_json(data, options)
    if kind == "jsonl":
        from nmsql.read.jsonl import read_jsonl

        return read_jsonl(data, options)
    if kind == "feed":
        from nmsql.read.feeds import read_feed

        return read_feed(data, options)
    if kind == "text":
        from nmsql.read.plain import read_plain

        return read_plain(data, options)
    from nmsql.read.delimited import read_delimited

    return read_delimited(data, options, "\t" if kind == "tsv" else ",")


def _by_content(data: bytes, options: Options) -> str:
    from nmsql.read.delimited import opens_with_header

    if re.match(rb'\s*\{\s*"', data):
        return "jsonl" if b"\n{" in data else "json"
    if re.match(rb'\s*\[\s*(\{\s*"|"|\]\s*\Z)', data):
        return "json"
    if re.match(rb"(?i)\s*<(\?xml|rss|feed|rdf:|!doctype|html)", data):
        return "feed"
    # Plain text has no columns to name, so a misspelt --text must not turn a table into lines.
    return "csv" if options.text or opens_with_header(data, options) else "text"
