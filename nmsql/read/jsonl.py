"""JSON Lines, in blocks. Arrow parses a block whose fields it knows; Python parses any other, and teaches it them."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.json

from nmsql.read.decoding import check_line_sizes
from nmsql.read.faults import InputError
from nmsql.read.limits import TOO_DEEP
from nmsql.read.options import Options
from nmsql.read.originals import Spans
from nmsql.read.records import record_cells
from nmsql.read.sheet import Column, Sheet, as_text, flat_columns

_FIRST_BLOCK = 2**14
_BLOCK = 2**20
# Arrow stores every field for every row, so records that keep bringing new fields are left to Python.
_MOST_FIELDS = 500
# Not strict: scrapers leave raw tabs and line breaks in strings, and their meaning is plain.
DECODER = json.JSONDecoder(strict=False)
_BETWEEN = re.compile(r"[\s\ufeff\x1a]*")
_LINE_END = re.compile(r"[ \t]*(\r?\n|\Z)")


@dataclass
class _Block:
    names: list[str]
    cells: dict[str, Column]
    # Where each record starts, counted in lines from 0, and how many line ends the block has.
    starts: np.ndarray
    lines: int


def read_jsonl(data: bytes, options: Options) -> Sheet:
    data = with_line_feeds(data)
    check_line_sizes(data)
    cuts = [0]
    while cuts[-1] < len(data):
        # A brace that opens a line starts a record, even where records are printed over several lines.
        cuts.append(data.find(b"\n{", cuts[-1] + (_BLOCK if cuts[-1] else _FIRST_BLOCK)) + 1 or len(data))
    parse = _Parser(data, options).parse
    ranges = list(pairwise(cuts))
    blocks = [parse(each) for each in ranges[:1]]
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        blocks += pool.map(parse, ranges[1:])
    first_lines = np.cumsum([1, *(block.lines for block in blocks)])
    numbers = np.concatenate([first_lines[:0], *(block.starts + first_lines[at] for at, block in enumerate(blocks))])
    names = list(dict.fromkeys(name for block in blocks for name in block.names))
    cells = {name: _joined(blocks, name) for name in names if any(name in block.cells for block in blocks)}
    return Sheet(names, cells, numbers, "line", lambda: line_spans("jsonl", data, numbers))


def with_line_feeds(data: bytes) -> bytes:
    """Old Macs end lines with a carriage return alone."""
    return data if b"\n" in data else data.replace(b"\r", b"\n")


def line_spans(kind: str, data: bytes, numbers: np.ndarray) -> Spans:
    """Records that start at these line numbers, each running to the start of the next."""
    line_starts = np.append(0, np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n")) + 1)
    return Spans(kind, data, list(pairwise([*line_starts[numbers - 1].tolist(), len(data)])))


def json_fault(error: Exception, line: int | None) -> InputError:
    if isinstance(error, RecursionError):
        return InputError(TOO_DEEP, line, "line")
    cause = error.msg.removesuffix(" at").removesuffix(" starting") if isinstance(error, json.JSONDecodeError) else ""
    return InputError(f"it is not valid JSON ({cause or 'a number has thousands of digits'}).", line, "line")


def _joined(blocks: list[_Block], name: str) -> Column:
    chunks: list[pa.Array] = []
    for block in blocks:
        chunks += block.cells[name].chunks if name in block.cells else [pa.nulls(len(block.starts), pa.string())]
    return pa.chunked_array(chunks, pa.string())


class _Parser:
    def __init__(self, data: bytes, options: Options) -> None:
        self._data = data
        self._options = options
        # Types are learned from Python's parse and never inferred by Arrow, which would round long ids, drop
        # offsets from times, and recurse without limit.
        self._schema: pa.Schema | None = None

    def parse(self, span: tuple[int, int]) -> _Block:
        start, stop = span
        if self._schema is not None and (block := self._by_arrow(memoryview(self._data)[start:stop], self._schema)):
            return block
        try:
            return self._by_python(self._data[start:stop].decode(), learn=stop < len(self._data))
        except InputError as error:
            error.number = (error.number or 0) + self._data.count(b"\n", 0, start) + 1
            raise

    def _by_arrow(self, data: memoryview, schema: pa.Schema) -> _Block | None:
        codes = np.frombuffer(data, np.uint8)
        line_ends = np.flatnonzero(codes == ord("\n"))
        first_codes = codes[np.append(0, line_ends[line_ends < len(codes) - 1] + 1)]
        if not np.isin(first_codes, list(b"{\r\n")).all():
            return None
        try:
            table = pyarrow.json.read_json(
                pa.BufferReader(pa.py_buffer(data)),
                pyarrow.json.ReadOptions(use_threads=False, block_size=min(len(data) + 1, 2**30)),
                pyarrow.json.ParseOptions(explicit_schema=schema, unexpected_field_behavior="error"),
            )
            table.validate(full=True)
        except pa.ArrowException:
            return None
        starts = np.flatnonzero(first_codes == ord("{"))
        names, columns = flat_columns(table, self._options)
        if len(starts) != len(table) or any(map(_may_be_rounded, columns.values())):
            return None
        return _Block(names, {name: as_text(column) for name, column in columns.items()}, starts, len(line_ends))

    def _by_python(self, text: str, *, learn: bool) -> _Block:
        records, starts = [], []
        line = counted = end = 0
        while (start := _skip_space(text, end)) < len(text):
            line += text.count("\n", counted, start)
            counted = start
            try:
                record, end = DECODER.raw_decode(text, start)
            except (ValueError, RecursionError) as error:
                raise json_fault(error, line) from None
            if not _LINE_END.match(text, end):
                raise InputError("it is not valid JSON Lines: more follows the end of the record.", line, "line")
            records.append(record)
            starts.append(line)
        names, cells = record_cells(records, starts, self._options, "line")
        if learn and len(names) <= _MOST_FIELDS:
            self._learn(records)
        return _Block(names, cells, np.array(starts, np.int64), text.count("\n"))

    def _learn(self, records: list[Any]) -> None:
        try:
            schema = pa.schema(pa.array(records).type)
        except (pa.ArrowException, ValueError, TypeError, OverflowError):
            return
        try:
            self._schema = pa.unify_schemas([self._schema or schema, schema])
        except pa.ArrowException:
            self._schema = schema


def _may_be_rounded(column: Column) -> bool:
    return pa.types.is_floating(column.type) and bool((np.abs(column.to_numpy()) >= 2**53).any())


def _skip_space(text: str, start: int) -> int:
    match = _BETWEEN.match(text, start)
    return match.end() if match else start
