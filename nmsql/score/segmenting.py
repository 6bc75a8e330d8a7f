"""Having a batch's documents cut into words, and storing the words under the database's own keys."""

from concurrent.futures import Executor, Future

import numpy as np
import pyarrow as pa

from nmsql.score.batches import Batch
from nmsql.score.lists import ranges
from nmsql.score.runs import Run
from nmsql.score.vocabulary import DROPPED, Vocabulary
from nmsql.score.workers import Workers
from nmsql.store import tables
from nmsql.store.connection import Connection
from nmsql.text.recipe import Recipe
from nmsql.text.segment import Segments, Texts, segment

# Below this much text, starting other processes takes longer than the work.
LARGE_JOB_BYTES = 600_000
TASK_BYTES = 8_000_000

# The keys and lengths of some documents, and their segments to come.
Task = tuple[pa.Table, Future[Segments]]


def start(connection: Connection, run: Run, batch: Batch, workers: Workers, has_company: bool) -> list[Task]:
    """`has_company` says that other batches will be scored meanwhile."""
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
    executor = workers.segmenters(is_large, is_light=has_company and run.settings.is_paper)
    count = workers.count * -(-size // (TASK_BYTES * workers.count))
    step = -(-len(documents) // max(count, 1))
    parts = (documents.slice(at, step) for at in range(0, len(documents), step))
    return [_cut(run.recipe, part, executor) for part in parts]


def _cut(recipe: Recipe, documents: pa.Table, executor: Executor) -> Task:
    def given(name: str) -> dict:
        column = documents[name]
        if column.null_count == len(column):
            return {}
        return {index: value for index, value in enumerate(column.to_pylist()) if value is not None}

    texts = Texts(documents["text"].to_numpy().tolist(), given("sentence_numbers"), given("tagged"))
    return documents.select(["document", "length"]), executor.submit(segment, recipe, texts)


def store(connection: Connection, vocabulary: Vocabulary, tasks: list[Task]) -> None:
    if not tasks:
        return
    results = [future.result() for _, future in tasks]
    keys = vocabulary.keys([word for result in results for word in result.words])
    shares = np.split(keys, np.cumsum([len(result.words) for result in results]))
    parts = map(_rows, [documents for documents, _ in tasks], results, shares)
    tables.append(connection, "segments", pa.concat_tables(parts), segmentation=vocabulary.segmentation)


def _rows(documents: pa.Table, segments: Segments, keys: np.ndarray) -> pa.Table:
    document, stop = documents["document"].to_numpy(), documents["length"].to_numpy()
    sentence = start = np.zeros_like(stop)
    if segments.places is not None:
        index, sentence, start, stop = np.asarray(segments.places).reshape(-1, 4).T
        document = document[index]
    word_keys = keys[np.asarray(segments.word_numbers)]
    is_kept, bounds = word_keys != DROPPED, np.asarray(segments.bounds)
    offsets = bounds - np.searchsorted(np.flatnonzero(~is_kept), bounds)
    pieces = np.asarray(segments.pieces)
    sizes = np.diff(offsets)[pieces]
    word_keys = word_keys[is_kept][ranges(offsets[pieces], sizes)]
    return pa.table(
        {
            "document": document,
            "sentence": sentence,
            "start": start,
            "stop": stop,
            "digest": np.asarray(segments.digests)[pieces],
            "word_keys": pa.ListArray.from_arrays(np.append(0, np.cumsum(sizes)), word_keys),
        }
    )
