"""What reading gives to the rest of nmsql."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from nmsql.read.originals import Original

SCHEMA = pa.schema(
    [
        ("row", pa.int64()),
        *((role, pa.string()) for role in ("id", "topic", "text", "title", "source", "url", "group")),
        ("time", pa.timestamp("us")),
        ("label", pa.bool_()),
    ]
)


@dataclass(frozen=True)
class Incoming:
    """The rows of one input, whatever its format."""

    # The file's base name; None for standard input and for Python values.
    name: str | None
    # The column used for each role that has one.
    columns: dict[str, str]
    # As SCHEMA, in the order of the input. `text` is never null, and `time` is in UTC.
    rows: pa.Table
    # How many rows were left out, by reason.
    skipped: dict[str, int] = field(default_factory=dict)
    # Sentences to show the user: which rows were left out, and whatever else they would not expect.
    notes: tuple[str, ...] = ()
    # What `row` counts in this format, for messages: "line", "row", "record", "entry" or "file".
    unit: str = "row"
    # The input as it came, if `read` was asked to keep it, and the place in it of each of `rows`.
    original: Original | None = None
    places: np.ndarray | None = None


def name_of(source: Incoming) -> str:
    return source.name or "the input"


def notes_of(inputs: Sequence[Incoming]) -> list[str]:
    """What reading had to say. Among several inputs, each note names its own."""
    return [f"{name_of(each)}: {note}" if len(inputs) > 1 else note for each in inputs for note in each.notes]
