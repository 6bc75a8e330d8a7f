"""From a file's bytes to UTF-8."""

import codecs
from pathlib import Path

import pyarrow as pa

from nmsql.read.faults import InputError
from nmsql.read.limits import MAX_ROW_BYTES, TOO_BIG
from nmsql.read.loading import load

ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp950", "big5hkscs", "cp1252"]
# Files said to be in these are mostly in their Windows supersets.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950"}


def read_text(path: str | Path, encoding: str | None = None) -> str:
    """A plain file in any of the usual encodings, gzipped or not, with `\\n` ending its lines."""
    try:
        return unix_lines(to_utf8(load(Path(path)), encoding).decode())
    except InputError as error:
        raise error.naming(str(path)) from None


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def check_line_sizes(data: bytes) -> None:
    """Refuse a huge row before any parser has worked on it."""
    start = 0
    while len(data) - start > MAX_ROW_BYTES:
        stop = start + MAX_ROW_BYTES
        if (end := data.rfind(b"\n", start, stop)) < 0 and (end := data.rfind(b"\r", start, stop)) < 0:
            raise InputError(TOO_BIG, data.count(b"\n", 0, start) + 1, "line")
        start = end + 1


def to_utf8(data: bytes, encoding: str | None, notes: list[str] | None = None) -> bytes:
    """The text as valid UTF-8, without a byte-order mark. A guess at the encoding is added to `notes`."""
    if encoding is None and not _is_utf8_text(data):
        from charset_normalizer import from_bytes

        # A few words can be sound as both GBK and Big5. `min` keeps the first of equals, and GBK is far commoner.
        matches = sorted(from_bytes(data, cp_isolation=ENCODINGS), key=lambda match: match.encoding != "gb18030")
        encoding = min(matches).encoding if matches else "utf-8"
        if notes is not None and not encoding.startswith("utf"):
            notes.append(f"Read as {encoding}. If the text looks wrong, name its encoding with --encoding.")
    if encoding is not None:
        data = _decoded(data, encoding).encode(errors="replace")
    return data.removeprefix(codecs.BOM_UTF8)


def _is_utf8_text(data: bytes) -> bool:
    """Whether Arrow can take the bytes as they are, which saves decoding and encoding the whole file."""
    try:
        as_one_value(data).cast(pa.large_string())
    except pa.ArrowInvalid:
        return False
    return b"\0" not in data[:2]


def as_one_value(data: bytes | memoryview) -> pa.Array:
    """An Arrow array whose only value is the data, not copied."""
    offsets = pa.array([0, len(data)], pa.int64()).buffers()[1]
    return pa.Array.from_buffers(pa.large_binary(), 1, [None, offsets, pa.py_buffer(data)])


def _decoded(data: bytes, encoding: str) -> str:
    try:
        name = codecs.lookup(encoding).name
        name = _SUPERSETS.get(name, name)
        return data.decode(name)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(name, errors="replace").count("\n") + 1
        message = f"it is not {encoding} text. If the file is sound, name its encoding with --encoding."
        raise InputError(message, line, "line") from None
    except (LookupError, ValueError):
        raise InputError(f"--encoding {encoding} is no known encoding. Try utf-8, gbk, big5 or utf-16.") from None
