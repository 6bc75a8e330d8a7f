"""Storing labels that come apart from their documents: with sentences, or in a file of their own."""

import math

import pyarrow as pa
import pyarrow.compute as pc

from nmsql.errors import NmsqlError
from nmsql.read.incoming import Incoming, name_of
from nmsql.store.connection import Connection
from nmsql.store.tables import run
from nmsql.wording import counted


def label_sentences(connection: Connection, rows: pa.Table) -> int:
    """Store the labels of the sentences that `rows` were made of. Returns how many are new or changed."""
    if rows["sentence_labels"].null_count == len(rows):
        return 0
    return _store(connection, run(connection, "ingest/grouped_labels", incoming=rows))


def label_from_file(connection: Connection, labels: Incoming) -> tuple[int, list[str]]:
    """Store a file of labels. Returns how many are new or changed, and a note on any that name nothing."""
    name = name_of(labels)
    matches = run(connection, "ingest/match_labels", labels=labels.rows.rename_columns({"row": "place"}))
    for fault, complaint in (
        ("is_ambiguous", "is in more than one topic. Give the labels a column `topic`"),
        ("is_contradictory", "is labelled both novel and redundant"),
    ):
        for first in matches.filter(matches[fault]).slice(0, 1).to_pylist():
            raise NmsqlError(f"{name}, {labels.unit} {first['place']}: the id {first['id']!r} {complaint}.")
    found = _exist(connection, matches)
    notes = []
    if strays := matches.filter(pc.invert(found)):
        example = f"such as {strays['id'][0].as_py()!r} at {labels.unit} {strays['place'][0]}"
        if len(strays) == len(matches):
            raise NmsqlError(f"{name}: none of its ids, {example}, names a stored document or sentence of its topic.")
        notes.append(f"{name}: left out {counted(len(strays), 'label')} naming nothing stored, {example}.")
    return _store(connection, matches.filter(found)), notes


def _exist(connection: Connection, matches: pa.Table) -> pa.Array:
    """Which labels name something. A sentence past its document's end is the sign of counting from 1."""
    from nmsql.text.sentences import split

    texts = run(connection, "ingest/unsplit_texts", labels=matches).to_pylist()
    sizes = {each["document"]: max(len(split(each["text"])), 1) for each in texts}
    items = zip(matches["document"].to_pylist(), matches["sentence"].to_pylist(), strict=True)
    exist = [document is not None and (sentence or 0) < sizes.get(document, math.inf) for document, sentence in items]
    return pa.array(exist, pa.bool_())


def _store(connection: Connection, labels: pa.Table) -> int:
    if relabelled := run(connection, "ingest/changed_labels", labels=labels):
        run(connection, "ingest/set_labels", relabelled=relabelled)
        run(connection, "store/forget_sweeps", relabelled=relabelled)
    return len(relabelled)
