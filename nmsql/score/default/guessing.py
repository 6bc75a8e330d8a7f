"""The default profile under `delivered` history: judge items on a guess at which of them are delivered, and keep the
result as far as the guess was right."""

import numpy as np
import pyarrow as pa

from nmsql.score.stream import Stream, is_novel

GUESSED_AT_ONCE = 1000


class Guess:
    """Which items are delivered at one threshold. It is sure of all but those that are `pending`."""

    def __init__(self, stream: Stream, threshold: float) -> None:
        self._stream, self._threshold = stream, threshold
        self.is_member = np.ones(len(stream), dtype=bool)
        self.pending = stream.pending

    def next_block(self) -> tuple[np.ndarray, np.ndarray]:
        """The items to judge next, and the members of history to judge them by."""
        members, start = np.flatnonzero(self.is_member), self.pending[:1]
        held = np.searchsorted(members, start[0]) - np.searchsorted(members, self._stream.first(start, members)[0])
        return self.pending[: max(GUESSED_AT_ONCE, held // 2)], members

    def correct(self, slots: np.ndarray, scores: np.ndarray) -> int:
        """Take a block's verdicts as the next guess. Returns the last slot whose score is final."""
        verdicts = is_novel(scores, self._threshold)
        # The first item that was guessed wrong still had the right history.
        last = int(slots[verdicts != self.is_member[slots]].min(initial=slots.max()))
        self.is_member[slots] = verdicts
        self.pending = self.pending[np.searchsorted(self.pending, last, "right") :]
        return last


def end_to_end(parts: list[pa.Table]) -> tuple[pa.Table, list[int]]:
    """Several guesses' sentences as one stream, each as if a topic of its own, and what was added to each's items."""
    moved, item_shifts = [], []
    next_item = next_slot = 0
    for part in parts:
        columns = dict(zip(part.column_names, part.columns, strict=True))
        item_shift = next_item - int(part["item"].to_numpy()[0])
        slot_shift = next_slot - int(part["first"].to_numpy()[0])
        for name, shift in (("item", item_shift), ("slot", slot_shift), ("first", slot_shift), ("stop", slot_shift)):
            columns[name] = part[name].to_numpy() + shift
        next_item, next_slot = int(columns["item"][-1]) + 1, int(columns["slot"][-1]) + 1
        moved.append(pa.table(columns))
        item_shifts.append(item_shift)
    return pa.concat_tables(moved), item_shifts
