"""Lists that lie end to end in one array, as Arrow keeps them."""

import numpy as np
import pyarrow as pa

# Two numbers are sorted as one, with the lesser in these low bits.
BITS = 32
LOW = (1 << BITS) - 1


def ranges(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The ranges of these starts and sizes, one after another."""
    ends = np.cumsum(sizes)
    return np.repeat(starts - ends + sizes, sizes) + np.arange(ends[-1] if len(ends) else 0)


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
    is_last = np.ones(len(columns[0]), dtype=bool)
    is_last[:-1] = np.logical_or.reduce([column[1:] != column[:-1] for column in columns])
    return is_last
