"""What an ingest did."""

from dataclasses import dataclass

from nmsql.wording import counted


@dataclass(frozen=True)
class InputReport:
    name: str
    rows: int
    # The column used for each role that has one.
    columns: dict[str, str]
    # How many rows were left out, by reason.
    skipped: dict[str, int]

    def __str__(self) -> str:
        used = ", ".join(role if role == column else f"{role} = {column}" for role, column in self.columns.items())
        return f"{self.name}: {counted(self.rows, 'row')}." + (f" Columns: {used}." if used else "")


@dataclass(frozen=True)
class IngestReport:
    inputs: tuple[InputReport, ...]
    # Documents, which add up to all that were read.
    added: int
    changed: int
    already_there: int
    # Labels that were set or changed, other than by the label column of a document.
    labelled: int = 0
    # Whatever the user would not expect, in sentences.
    notes: tuple[str, ...] = ()

    def __str__(self) -> str:
        counts = f"{self.added:,} added, {self.changed:,} changed, {self.already_there:,} already there."
        return "\n".join([*map(str, self.inputs), *self.notes, *([counts] if self.inputs else [])])
