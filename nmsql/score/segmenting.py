"""Having a batch's documents cut into words, and storing the words under the database's own keys."""

from concurrent.futures import Future

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nmsql.score.batches import Batch
from nmsql.score.runs import Run
from nmsql.score.workers import Workers
from nmsql.store import tables
from nmsql.store.connection import Connection
from nmsql.text.segment import Segments, Texts, Word, segment

# Below this much text, starting other processes takes longer than the work.
LARGE_JOB_BYTES = 1_500_000
TASK_BYTES = 2_000_000

# The keys of some documents, and their segments to come.
Task = tuple[np.ndarray, Future[Segments]]


def start(connection: Connection, run: Run, batch: Batch, workers: Workers) -> list[Task]:
    values = {
        "segmentation": run.segmentation,
        "first_document": int(batch["first_document"].min()),
        "last_document": int(batch["last_document"].max()),
    }
    documents = tables.run(connection, "segment/unsegmented", values, ranges=batch.ranges)
    if not len(documents):
        return []
    size = documents["text"].nbytes
    is_large = size > LARGE_JOB_BYTES
    executor = workers.segmenters(is_large)
    count = workers.count * -(-size // (TASK_BYTES * workers.count)) if is_large else 1
    step = -(-len(documents) // count)
    parts = (documents.slice(at, step) for at in range(0, len(documents), step))
    return [(part["document"].to_numpy(), executor.submit(segment, run.recipe, _texts(part))) for part in parts]


def _texts(documents: pa.Table) -> Texts:
    def given(name: str) -> dict:
        column = documents[name]
        if column.null_count == len(column):
            return {}
        return {index: value for index, value in enumerate(column.to_pylist()) if value is not None}

    return Texts(documents["text"].to_pylist(), given("sentence_numbers"), given("tagged"))


def store(connection: Connection, run: Run, tasks: list[Task]) -> None:
    if not tasks:
        return
    results = [(documents, future.result()) for documents, future in tasks]
    met: dict[Word, int] = {}
    numbers = [
        np.array([met.setdefault(word, len(met)) if word[2] else -1 for word in result.words], dtype=np.int32)
        for _, result in results
    ]
    # A dropped token's number is -1, which finds the -1 at the end.
    keys = np.append(_word_keys(connection, run, list(met)), np.int32(-1))
    parts = [_rows(documents, result, keys[own]) for (documents, result), own in zip(results, numbers, strict=True)]
    tables.append(connection, "segments", pa.concat_tables(parts), segmentation=run.segmentation)


def _word_keys(connection: Connection, run: Run, words: list[Word]) -> np.ndarray:
    """The words' keys in the vocabulary, which gains those that it lacks."""
    if not words:
        return np.zeros(0, dtype=np.int32)
    met = pa.table([pa.array(column, pa.string()) for column in zip(*words, strict=True)], ["word", "tag", "term"])
    numbered = met.append_column("number", pa.array(np.arange(len(met))))
    keys = tables.run(connection, "segment/number_words", {"segmentation": run.segmentation}, met=numbered)
    if pc.any(keys["is_new"]).as_py():
        keyed = met.append_column("word_key", keys["word_key"]).append_column("term_key", keys["term_key"])
        tables.append(connection, "words", keyed.filter(keys["is_new"]), segmentation=run.segmentation)
    return keys["word_key"].to_numpy()


def _rows(documents: np.ndarray, segments: Segments, keys: np.ndarray) -> pa.Table:
    index, sentence, start, stop, digest, end = np.array(segments.rows).reshape(-1, 6).T
    word_keys = keys[np.array(segments.word_numbers)]
    kept = word_keys >= 0
    offsets = np.concatenate([[0], np.cumsum(kept, dtype=np.int32)])[np.concatenate([[0], end])]
    return pa.table(
        {
            "document": documents[index],
            "sentence": sentence,
            "start": start,
            "stop": stop,
            "digest": digest,
            "word_keys": pa.ListArray.from_arrays(offsets, word_keys[kept]),
        }
    )
