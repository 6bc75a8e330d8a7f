"""Going over a run's labelled topics again without changing its scores: at other thresholds, or for their signals."""

import numpy as np
import pyarrow as pa

from nmsql.score import default, paper, stream
from nmsql.score.batches import Batch
from nmsql.score.runs import Run
from nmsql.score.vocabulary import KeptWords
from nmsql.store import tables
from nmsql.store.connection import Connection


def verdicts(connection: Connection, run: Run, thresholds: list[float]) -> pa.Table | None:
    """Rows of `threshold, document, sentence, is_novel`, for thresholds at which the stored scores do not hold."""
    items = _labelled(connection, run)
    if items is None or not thresholds:
        return None
    if run.settings.history == "delivered":
        found = (paper if run.settings.is_paper else default).sweep(items, thresholds)
    else:
        score = paper.score(items, max(thresholds)).score
        found = [stream.is_novel(score, threshold) for threshold in thresholds]
    is_document = np.full(len(items), run.settings.level == "document")
    keys = {"document": items.column("document"), "sentence": pa.array(items.column("sentence"), mask=is_document)}
    return pa.concat_tables(
        pa.table({"threshold": np.full(len(items), threshold), **keys, "is_novel": is_novel})
        for threshold, is_novel in zip(thresholds, found, strict=True)
    )


def signals(connection: Connection, run: Run) -> pa.Table | None:
    """The default profile's signals for each sentence, by `document` and `sentence`, under `seen` history."""
    items = _labelled(connection, run)
    return None if items is None else default.signals(items)


def _labelled(connection: Connection, run: Run) -> stream.Stream | None:
    ranges = tables.run(connection, "score/labelled_ranges", {"run": run.name})
    return stream.read(connection, run, Batch.of(ranges), KeptWords(connection, run.name)) if len(ranges) else None
