"""The steps of an ingest, in order."""

from collections.abc import Mapping, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from nmsql.ingest import identity, routing
from nmsql.ingest.labels import label_from_file, label_sentences
from nmsql.ingest.merge import Merged, merge
from nmsql.ingest.report import IngestReport, InputReport
from nmsql.read.incoming import Incoming, name_of, notes_of
from nmsql.store.connection import Connection
from nmsql.wording import counted


def load(
    connection: Connection,
    inputs: Sequence[Incoming],
    *,
    topics: Mapping[str, str] | None = None,
    labels: Incoming | None = None,
    replace: bool = False,
) -> IngestReport:
    notes = notes_of([*inputs, labels] if labels else inputs)
    if topics:
        notes.append(f"{counted(len(topics), 'topic')} described.")
        if moved := routing.describe(connection, topics):
            strays = f"{routing.unmatched(moved):,} of them to {routing.UNMATCHED}"
            notes.append(f"Routed {counted(len(moved), 'stored document')} that had no topic, {strays}.")
    read = added = changed = labelled = 0
    if inputs:
        # Arrow keeps what it freed while reading, where DuckDB cannot use it.
        pa.default_memory_pool().release_unused()
        rows = identity.with_ids(connection, identity.stack(connection, inputs), inputs)
        documents = _identify(connection, rows, inputs, replace)
        merged = merge(connection, documents)
        read, added, changed = len(rows), len(merged.added), len(merged.changed)
        labelled = label_sentences(connection, documents)
        notes += _surprises(documents, merged, was_routed=rows["topic"].null_count > 0)
    if labels:
        stored, complaints = label_from_file(connection, labels)
        labelled += stored
        notes += complaints
    if labels or labelled:
        notes.append(f"{counted(labelled, 'label')} set or changed.")
    described = (InputReport(name_of(each), len(each.rows), each.columns, each.skipped) for each in inputs)
    return IngestReport(tuple(described), added, changed, read - added - changed, labelled, tuple(notes))


def _identify(connection: Connection, rows: pa.Table, inputs: Sequence[Incoming], replace: bool) -> pa.Table:
    """Stacked rows as documents: each in a topic, and none twice."""
    rows = with_topics(connection, rows, inputs)
    documents = identity.one_row_per_id(connection, rows, inputs)
    if not replace:
        identity.refuse_reused_numbers(connection, rows, inputs)
    return documents


def with_topics(connection: Connection, rows: pa.Table, inputs: Sequence[Incoming]) -> pa.Table:
    if not rows["topic"].null_count:
        return rows
    if described := routing.descriptions(connection):
        # Two texts with one id would otherwise escape notice by going to different topics.
        identity.one_row_per_id(connection, rows, inputs)
        return routing.route(connection, rows, described)
    return identity.in_default_topic(rows)


def _surprises(documents: pa.Table, merged: Merged, was_routed: bool) -> list[str]:
    notes = []
    if merged.changed and (edited := merged.changed.filter(merged.changed["is_edited"])):
        first = pc.index(documents["arrival"], pc.min(edited["arrival"])).as_py()
        example = f"such as id {documents['id'][first].as_py()!r}"
        notes.append(f"Replaced the text of {counted(len(edited), 'stored document')}, {example}.")
    if was_routed and (strays := routing.unmatched(merged.added)):
        notes.append(f"{counted(strays, 'row')} matched no description and went to the topic {routing.UNMATCHED}.")
    return notes
