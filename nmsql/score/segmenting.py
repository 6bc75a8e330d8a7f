"""Having a batch's documents cut into words, and storing the words under the database's own keys."""

from concurrent.futures import Future
from itertools import cycle

import numpy as np
import pyarrow as pa

from nmsql.score.batches import Batch
from nmsql.score.runs import Run
from nmsql.score.vocabulary import Vocabulary
from nmsql.score.workers import TASK_BYTES, Workers
from nmsql.store import tables
from nmsql.store.connection import Connection
from nmsql.text.segment import Segments, segment

Task = Future[Segments]


def start(connection: Connection, run: Run, batch: Batch, workers: Workers, is_first: bool) -> list[Task]:
    values = {
        "segmentation": run.segmentation,
        "first_document": int(batch["first_document"].min()),
        "last_document": int(batch["last_document"].max()),
    }
    documents = tables.run(connection, "score/unsegmented", values, ranges=batch.ranges)
    if not len(documents):
        return []
    size = documents["text"].nbytes
    executors = workers.segmenters(size, is_first)
    count = len(executors) * -(-size // (TASK_BYTES * len(executors)))
    parts = np.array_split(np.arange(len(documents)), min(count, len(documents)))
    # A slice would take the whole of its table along to another process.
    return [
        each.submit(segment, run.recipe, documents.take(part))
        for each, part in zip(cycle(executors), parts, strict=False)
    ]


def store(connection: Connection, vocabulary: Vocabulary, tasks: list[Task]) -> None:
    if not tasks:
        return
    results = [task.result() for task in tasks]
    keys = vocabulary.keys([result.words for result in results])
    shares = np.split(keys, np.cumsum([len(result.words) for result in results[:-1]], dtype=int))
    rows = pa.concat_tables(map(_keyed, [result.rows for result in results], shares))
    tables.append(connection, "segments", rows, segmentation=vocabulary.segmentation)


def _keyed(rows: pa.Table, keys: np.ndarray) -> pa.Table:
    numbers = rows["word_keys"].combine_chunks()
    word_keys = pa.ListArray.from_arrays(numbers.offsets, keys.take(numbers.values.to_numpy()))
    return rows.drop_columns("word_keys").append_column("word_keys", word_keys)
