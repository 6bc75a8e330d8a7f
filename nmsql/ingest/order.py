"""Where new rows stand in their topics: by time, then by arrival.

Only these few numbers are sorted, never the texts, and a stable sort of rows that came in order is a single pass.
"""

from dataclasses import dataclass
from datetime import datetime

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

UNDATED = np.iinfo(np.int64).min


@dataclass(frozen=True)
class Placement:
    position: pa.Array
    sort_time: pa.Array
    # Whether any row belongs before one that is stored. If so, `position` is right only among the new rows.
    has_late_rows: bool


def place(topics: np.ndarray, time: pa.ChunkedArray, ends: pa.Table, now: datetime | None) -> Placement:
    """Place rows after what is stored. `topics` indexes `ends`, which has each topic's `size` and `latest` time.

    An undated row goes after all that came before it, and not before `now`.
    """
    latest = _microseconds(ends["latest"])[topics]
    times = _microseconds(time)
    if time.null_count:
        known = np.where(times == UNDATED, np.datetime64(now, "us").astype(np.int64), times) if now else times
        times = np.where(times == UNDATED, np.maximum(latest, _latest_so_far(topics, known)), times)
    counts = np.bincount(topics)
    offsets = ends["size"].to_numpy() - (counts.cumsum() - counts)
    ranks = np.empty(len(topics), dtype=np.int64)
    ranks[np.lexsort((times, topics))] = np.arange(len(topics))
    return Placement(
        position=pa.array((ranks + offsets[topics]).astype(np.int32)),
        sort_time=pa.array(times, mask=times == UNDATED).cast(time.type),
        has_late_rows=bool((times < latest).any()),
    )


def _microseconds(time: pa.ChunkedArray) -> np.ndarray:
    return pc.fill_null(time.cast(pa.int64()), UNDATED).to_numpy()


def _latest_so_far(topics: np.ndarray, times: np.ndarray) -> np.ndarray:
    """The running maximum of `times` within each topic."""
    distinct, ranks = np.unique(times, return_inverse=True)
    by_topic = np.argsort(topics, kind="stable")
    # Each topic's ranks are lifted above all of the topic before, so one running maximum serves them all.
    lifted = (topics.astype(np.int64) * len(distinct) + ranks)[by_topic]
    latest = np.empty_like(times)
    latest[by_topic] = distinct[np.maximum.accumulate(lifted) % len(distinct)]
    return latest
