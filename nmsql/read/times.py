"""Columns of dates and times, as UTC. Each distinct value is respelled as ISO 8601 once, and Arrow reads that."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nmsql.read.faults import CellError
from nmsql.read.options import Options
from nmsql.read.sheet import Column, first_true, null_where, shortened
from nmsql.read.values import MISSING
from nmsql.read.zones import from_local, zone_named

NAIVE = pa.timestamp("us")
_NO_TIME = (*MISSING, "0000-00-00", "0000-00-00 00:00:00")
_OFFSET = r"[T ]\d\d.*(Z|[+-]\d\d(:?\d\d)?)$"
_ISO = r"^\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d{1,6})?)?(Z|[+-]\d\d(:?\d\d)?)?)?$"
# These turn the common year-first spellings, such as 2025年3月1日 9:00 and 2025/3/1, into ISO without a Python loop.
_RESPELLINGS = (
    (r"^(\d{4}) ?[年/.-] ?(\d\d?) ?[月/.-] ?(\d\d?)(?: ?[日号號] ?|[ T]+|$)", r"\1-\2-\3 "),
    (r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3"),
    (r"^(\d{4})-(\d)-", r"\1-0\2-"),
    (r"^(\d{4}-\d\d)-(\d) ", r"\1-0\2 "),
    (r"^(\d{4}-\d\d-\d\d) (\d):", r"\1 0\2:"),
    (r"(:\d\d\.\d{6})\d+| $", r"\1"),
)
# Seconds, milliseconds, microseconds and nanoseconds since 1970 are told apart by their size, from 1973 to 2286.
_EPOCH = r"^([1-9]\d{8,9}(\.\d+)?|[1-9]\d{11,12}(\.0+)?|[1-9]\d{14,15}|1\d{18})$"
# 2025030109 is an hour of 2025 sooner than a second of 2034.
_COMPACT = r"^(199|20[0-4])\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])([01]\d|2[0-3])([0-5]\d)?$"


def timestamps(values: Column, options: Options) -> pa.Array:
    encoded = pc.dictionary_encode(values).combine_chunks()
    try:
        return _distinct_times(encoded.dictionary, options).take(encoded.indices)
    except CellError as error:
        value = shortened(encoded.dictionary[error.index].as_py())
        raise CellError(f"the time {value} {error}", pc.index(encoded.indices, error.index).as_py()) from None


def _distinct_times(values: pa.Array, options: Options) -> pa.Array:
    try:
        return _from_iso(values, options)
    except pa.ArrowInvalid:
        values = null_where(pc.is_in(pc.utf8_lower(values), pa.array(_NO_TIME)), values)
    is_epoch = pc.and_not(pc.match_substring_regex(values, _EPOCH), pc.match_substring_regex(values, _COMPACT))
    epochs = _from_epoch(null_where(pc.invert(is_epoch), values))
    values = spelled = null_where(is_epoch, values)
    for pattern, replacement in _RESPELLINGS:
        spelled = pc.replace_substring_regex(spelled, pattern, replacement)
    is_left = pc.invert(pc.match_substring_regex(spelled, _ISO)).fill_null(False)
    if first_true(is_left) is not None:
        spelled = _respelled(values, spelled, is_left, options)
    try:
        return pc.coalesce(epochs, _from_iso(spelled, options))
    except pa.ArrowInvalid:
        # A day such as 2025-02-30 has the right shape. The slow way says which value it is.
        spelled = _respelled(values, spelled, pc.is_valid(values), options)
        return pc.coalesce(epochs, _from_iso(spelled, options))


def _respelled(values: pa.Array, spelled: pa.Array, which: pa.Array, options: Options) -> pa.Array:
    from nmsql.read.spellings import to_iso

    written = dict(zip(pc.indices_nonzero(which).to_pylist(), values.filter(which).to_pylist(), strict=True))
    return pc.replace_with_mask(spelled, which, pa.array(to_iso(written, options), pa.string()))


def _from_iso(values: pa.Array, options: Options) -> pa.Array:
    zone = zone_named(options.timezone)
    try:
        return from_local(values.cast(NAIVE), zone)
    except pa.ArrowInvalid:
        has_offset = pc.match_substring_regex(values, _OFFSET)
    universal = null_where(pc.invert(has_offset), values).cast(pa.timestamp("us", "UTC")).cast(NAIVE)
    return pc.coalesce(universal, from_local(null_where(has_offset, values).cast(NAIVE), zone))


def _from_epoch(values: pa.Array) -> pa.Array:
    numbers = values.cast(pa.float64()).fill_null(0).to_numpy()
    scale = np.select([numbers < 1e11, numbers < 1e14, numbers < 1e17], [1e6, 1e3, 1.0], 1e-3)
    return pa.array(np.rint(numbers * scale).astype(np.int64), NAIVE, mask=values.is_null().to_numpy(False))
