"""Having a batch's documents cut into words, and storing the words under the database's own keys."""

from concurrent.futures import Future

import numpy as np
import pyarrow as pa

from nmsql.score.batches import Batch
from nmsql.score.runs import Run
from nmsql.score.vocabulary import DROPPED, Vocabulary
from nmsql.score.workers import Workers
from nmsql.store import tables
from nmsql.store.connection import Connection
from nmsql.text.segment import Segments, Texts, segment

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


def store(connection: Connection, vocabulary: Vocabulary, tasks: list[Task]) -> None:
    if not tasks:
        return
    results = [future.result() for _, future in tasks]
    keys = vocabulary.keys([result.words for result in results])
    parts = map(_rows, [documents for documents, _ in tasks], results, keys)
    tables.append(connection, "segments", pa.concat_tables(parts), segmentation=vocabulary.segmentation)


def _rows(documents: np.ndarray, segments: Segments, keys: list[int]) -> pa.Table:
    index, sentence, start, stop, digest, end = np.array(segments.rows).reshape(-1, 6).T
    word_keys = np.array(keys, dtype=np.int32)[np.array(segments.word_numbers)]
    kept = word_keys != DROPPED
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
