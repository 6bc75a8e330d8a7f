"""Lists that lie end to end in one array, as Arrow keeps them."""

import numpy as np
import pyarrow as pa

# Two numbers are sorted as one, with the lesser in these low bits.
BITS = 32
LOW = (1 << BITS) - 1


def ranges(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The ranges of these starts and sizes, one after another."""
    places = np.repeat(starts - offsets(sizes)[:-1], sizes)
    places += np.arange(len(places))
    return places


def offsets(sizes: np.ndarray) -> np.ndarray:
    """Where each list begins, and where the last one ends."""
    bounds = np.zeros(len(sizes) + 1, dtype=np.int64)
    np.cumsum(sizes, out=bounds[1:])
    return bounds


def distinct(*numbers: np.ndarray) -> np.ndarray:
    """In order. Sorting is several times quicker than the hashing of `np.unique`."""
    merged = np.sort(np.concatenate(numbers))
    return merged[run_starts(merged)]


def count_below(values: np.ndarray, limits: np.ndarray) -> np.ndarray:
    """As `np.searchsorted`, for limits that are in order too. If they are many, merging takes half the time."""
    if 2 * len(limits) < len(values):
        return np.searchsorted(values, limits)
    merged = np.concatenate([limits * 2, values * 2 + 1])
    merged.sort(kind="stable")
    return np.flatnonzero(merged & 1 == 0) - np.arange(len(limits))


def sorted_codes(lists: pa.ChunkedArray, keys: np.ndarray, codes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each entry that is one of `keys`, the number of its list and that key's code, in order of both."""
    joined = lists.combine_chunks()
    entries = joined.flatten().to_numpy()
    code_of = np.full(max(entries.max(initial=0), keys.max(initial=0)) + 1, -1, dtype=np.int32)
    code_of[keys] = codes
    found = code_of[entries]
    packed = (np.repeat(np.arange(len(joined)) << BITS, np.diff(joined.offsets.to_numpy())) | found)[found >= 0]
    packed.sort()
    return (packed >> BITS).astype(np.int32), packed.astype(np.int32)


def run_ends(*columns: np.ndarray) -> np.ndarray:
    """Whether each row is the last of a run of equal rows."""
    return np.roll(np.logical_or.reduce([run_starts(column) for column in columns]), -1)


def run_starts(values: np.ndarray) -> np.ndarray:
    """Whether each value is the first of a run of equal ones."""
    is_first = np.ones(len(values), dtype=bool)
    np.not_equal(values[1:], values[:-1], out=is_first[1:])
    return is_first


def numbered(known: pa.Array, values: list[pa.Array]) -> tuple[pa.Array, np.ndarray]:
    """The `known` values, which are distinct, followed by the new ones as they occur; and each value's place there."""
    coded = pa.chunked_array([known, *values]).dictionary_encode()
    numbers = [chunk.indices.to_numpy() for chunk in coded.chunks]
    return (coded.chunks[-1].dictionary, np.concatenate(numbers)[len(known) :]) if numbers else (known, np.arange(0))


def first_places(numbers: np.ndarray, known: int, size: int) -> np.ndarray:
    """Where `numbered` first gave each of its new numbers, which are those from `known` up to `size`."""
    return np.searchsorted(np.maximum.accumulate(numbers), np.arange(known, size, dtype=numbers.dtype))
