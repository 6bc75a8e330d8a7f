"""The steps of an ingest, in order."""

from collections.abc import Sequence

import pyarrow.compute as pc

from nmsql.ingest import identity
from nmsql.ingest.merge import merge
from nmsql.ingest.report import IngestReport, InputReport, counted
from nmsql.read.incoming import Incoming
from nmsql.store.connection import Connection


def load(connection: Connection, inputs: Sequence[Incoming], replace: bool) -> IngestReport:
    rows = identity.stack(connection, inputs)
    rows = identity.replaced(rows, "topic", pc.fill_null(rows["topic"], "default"))
    distinct = identity.one_row_per_id(connection, rows, inputs)
    if not replace:
        identity.refuse_reused_numbers(connection, rows, inputs)
    merged = merge(connection, distinct)
    notes = [note for each in inputs for note in each.notes]
    if edited := merged.changed.filter(merged.changed["is_edited"]):
        notes.append(f"Replaced the text of {counted(len(edited), 'stored document')}, such as id {edited['id'][0]}.")
    return IngestReport(
        inputs=tuple(InputReport(identity.name_of(each), len(each.rows), each.columns, each.skipped) for each in inputs),
        added=len(merged.added),
        changed=len(merged.changed),
        already_there=len(rows) - len(merged.added) - len(merged.changed),
        notes=tuple(notes),
    )
