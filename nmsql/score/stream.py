"""A batch and its history as one numbered sequence of items, which is all that a scorer needs."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from nmsql.score.batches import Batch
from nmsql.score.runs import Run
from nmsql.score.vocabulary import KeptWords
from nmsql.settings import TOLERANCE, Settings
from nmsql.store import tables
from nmsql.store.connection import Connection


@dataclass(frozen=True)
class Stream:
    """Topic after topic, each as the history it already has and then its pending items.

    An item's slot is its index in that order. It is one segment, or under the default profile at document level,
    the segments that are its sentences.
    """

    settings: Settings
    segments: pa.Table
    # The words that the run keeps, of those that the segments use: `word_key`, `word`, `tag`, `term`, `term_key`.
    words: pa.Table

    def __len__(self) -> int:
        return len(self.bounds) - 1

    @cached_property
    def bounds(self) -> np.ndarray:
        """The index of each item's first segment, and one past the last segment."""
        if self.settings.level == "sentence":
            return np.arange(len(self.segments) + 1)
        return np.flatnonzero(np.diff(self.segments["document"].to_numpy(), prepend=-1, append=-1))

    def column(self, name: str) -> np.ndarray:
        """A value for each item, from its first segment."""
        return self.segments[name].to_numpy()[self.bounds[:-1]]

    @cached_property
    def pending(self) -> np.ndarray:
        return np.flatnonzero(self.column("is_pending"))

    @cached_property
    def floor(self) -> np.ndarray:
        """For each item, the earliest slot that is in its topic and recent enough."""
        topic = self.column("topic")
        if self.settings.within is None:
            return np.searchsorted(topic, topic)
        # Complex numbers sort by their real part and then by the imaginary: here by topic and then by time.
        moment = topic + 1j * self.column("seconds")
        return np.searchsorted(moment, moment - 1j * self.settings.within)

    def first(self, slots: np.ndarray, members: np.ndarray) -> np.ndarray:
        """Where the window of each of `slots` begins, when history holds only the slots in `members`."""
        if self.settings.window is None or not len(members):
            return self.floor[slots]
        oldest = np.maximum(np.searchsorted(members, slots) - self.settings.window, 0)
        return np.minimum(np.maximum(self.floor[slots], members[np.minimum(oldest, len(members) - 1)]), slots)


@dataclass(frozen=True)
class Scores:
    """What a scorer says of every slot. Only the pending ones mean anything. A match is a slot, or -1."""

    score: np.ndarray
    is_exact: np.ndarray
    match: np.ndarray
    cosine: np.ndarray

    @classmethod
    def blank(cls, size: int) -> "Scores":
        """An item with no history, or nothing in common with it, is wholly new."""
        return cls(np.ones(size), np.ones(size, dtype=bool), np.full(size, -1), np.zeros(size))

    def record(self, rows: pa.Table) -> None:
        slots = rows["slot"].to_numpy()
        for name in rows.column_names[1:]:
            getattr(self, name)[slots] = rows[name].to_numpy()


def is_novel(score: np.ndarray, threshold: float) -> np.ndarray:
    return score > threshold + TOLERANCE


def read(connection: Connection, run: Run, batch: Batch, kept: KeptWords) -> Stream:
    settings, start = run.settings, batch["start"].astype(np.int64)
    floor = np.zeros_like(start)
    if settings.within is not None and start.any():
        found = tables.run(connection, "score/earliest_within", {"within": settings.within}, ranges=batch.ranges)
        floor = found["earliest"].to_numpy()
    # A document is at least one item, so under `seen` history this reaches far enough. Under `delivered` it may not.
    reach = np.full_like(start, settings.window or start.max()) * (2 if settings.history == "delivered" else 1)
    while True:
        earliest = np.maximum(floor, start - reach)
        stream = Stream(settings, _segments(connection, run, batch, earliest), pa.table({}))
        held = np.bincount(stream.column("topic"), ~stream.column("is_pending"), len(start))
        is_short = (earliest > floor) & (held < (settings.window or 0))
        if not is_short.any():
            return Stream(settings, stream.segments, kept.among(stream.segments["word_keys"]))
        reach[is_short] *= 8


def _segments(connection: Connection, run: Run, batch: Batch, earliest: np.ndarray) -> pa.Table:
    values = {
        "run": run.name,
        "segmentation": run.segmentation,
        "earliest": int(earliest.min()),
        "stop": int(batch["stop"].max()),
        "threshold": run.settings.threshold + TOLERANCE if run.settings.history == "delivered" else None,
    }
    ranges = batch.ranges.append_column("earliest", pa.array(earliest))
    return tables.run(connection, "score/stream", values, ranges=ranges).combine_chunks()
