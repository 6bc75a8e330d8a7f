"""Deciding which document each incoming row is."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nmsql.errors import NmsqlError
from nmsql.read.incoming import Incoming, name_of
from nmsql.store.connection import Connection
from nmsql.store.tables import run

DEFAULT_TOPIC = "default"
# What only tagged or grouped inputs have. `sentence_labels` are those of the sentences in `labelled_sentences`.
OPTIONAL_COLUMNS = {
    "tagged": pa.string(),
    "sentence_numbers": pa.list_(pa.int32()),
    "labelled_sentences": pa.list_(pa.int32()),
    "sentence_labels": pa.list_(pa.bool_()),
}


def stack(connection: Connection, inputs: Sequence[Incoming]) -> pa.Table:
    """The documents of all inputs, each with its input's number as `file`, and its own as `arrival`."""
    tables = [_documents(connection, each.rows.rename_columns({"row": "place"})) for each in inputs]
    rows = pa.concat_tables(tables, promote_options="permissive")
    files = np.repeat(np.arange(len(inputs), dtype=np.int32), [len(each) for each in tables])
    return rows.append_column("file", pa.array(files)).append_column("arrival", pa.array(np.arange(len(rows))))


def with_ids(connection: Connection, rows: pa.Table, inputs: Sequence[Incoming]) -> pa.Table:
    """Name each row that has no id after what identifies it, and after which occurrence of that it is in its file.

    So a reload changes nothing, and a true repeat survives. Standard input and Python values count as one file.
    """
    if not rows["id"].null_count:
        return rows
    lacking = pc.is_null(rows["id"]).combine_chunks()
    unnamed = rows if rows["id"].null_count == len(rows) else rows.filter(lacking)
    names = [each.name or "" for each in inputs]
    ids = run(connection, "ingest/digests", {"names": names}, incoming=unnamed)["digest"].combine_chunks()
    occurrence = _occurrences(pc.dictionary_encode(ids).indices.to_numpy(), unnamed["file"].to_numpy())
    if occurrence.max() > 1:
        suffixes = pa.array(occurrence, mask=occurrence == 1).cast(pa.string())
        ids = pc.binary_join_element_wise(ids, suffixes, "-", null_handling="skip")
    return replaced(rows, "id", pc.replace_with_mask(rows["id"].combine_chunks(), lacking, ids))


def _occurrences(digests: np.ndarray, files: np.ndarray) -> np.ndarray:
    """How many times each digest has come so far in its file."""
    keys = files.astype(np.int64) * len(digests) + digests
    order = np.argsort(keys, kind="stable")
    counts = np.empty_like(keys)
    counts[order] = np.arange(1, len(keys) + 1) - np.searchsorted(keys[order], keys[order])
    return counts


def in_default_topic(rows: pa.Table) -> pa.Table:
    return replaced(rows, "topic", rows["topic"].fill_null(DEFAULT_TOPIC))


def _documents(connection: Connection, rows: pa.Table) -> pa.Table:
    """One input's rows, with any that are sentences joined into their documents."""
    for name, kind in OPTIONAL_COLUMNS.items():
        if name not in rows.column_names:
            rows = rows.append_column(name, pa.nulls(len(rows), kind))
    if rows["group"].null_count == len(rows):
        return rows.drop_columns("group")
    sentences = rows.drop_columns(["sentence_numbers", "labelled_sentences", "sentence_labels"])
    numbered = sentences.append_column("arrival", pa.array(np.arange(len(rows))))
    documents = run(connection, "ingest/group_sentences", incoming=numbered).rename_columns({"first_place": "place"})
    # Their labels follow from those of their sentences, once those are stored.
    return documents.append_column("label", pa.nulls(len(documents), pa.bool_()))


def replaced(rows: pa.Table, name: str, column: pa.Array | pa.ChunkedArray) -> pa.Table:
    return rows.set_column(rows.column_names.index(name), name, column)


def one_row_per_id(connection: Connection, rows: pa.Table, inputs: Sequence[Incoming]) -> pa.Table:
    """A later file may edit a row of an earlier one, as it would in a later command. A file may not edit its own."""
    if not may_repeat_ids(connection, rows):
        return rows
    for clash in run(connection, "ingest/clashing_id", incoming=rows).to_pylist():
        source = inputs[clash["file"]]
        raise NmsqlError(
            f"{name_of(source)}, {source.unit} {clash['place']}: the id {clash['id']!r} has another text at "
            f'{source.unit} {clash["first_place"]}. Name a column of unique ids with --id, or use none with --id "".'
        )
    return run(connection, "ingest/fold_ids", incoming=rows).rename_columns({"first_arrival": "arrival"})


def may_repeat_ids(connection: Connection, rows: pa.Table) -> bool:
    """Sorting hashes takes a quarter of the time of counting distinct ids. A collision only costs a closer look."""
    if len(rows) < 2:
        return False
    hashes = np.sort(run(connection, "ingest/hash_ids", incoming=rows)["digest"].to_numpy())
    return bool((hashes[1:] == hashes[:-1]).any())


def refuse_reused_numbers(connection: Connection, rows: pa.Table, inputs: Sequence[Incoming]) -> None:
    """Exports often number their rows afresh. Taking the second for an edit of the first would destroy the first."""
    ends = (each.rows["id"][end].as_py() for each in inputs if len(each.rows) > 1 for end in (0, -1))
    if {"0", "1"}.isdisjoint(ends):
        return
    if len(inputs) == 1 and not connection.execute("from store.documents limit 1").fetchall():
        return
    for found in run(connection, "ingest/renumbered_file", incoming=rows).to_pylist():
        raise NmsqlError(
            f"{name_of(inputs[found['file']])}: its ids are row numbers, and {found['unrelated']:,} of them already "
            'belong to quite different texts. Nothing was loaded. To add these rows as new ones, use --id "". '
            "To overwrite the earlier texts, use --replace."
        )
