"""The measures of `sql/views/52_measures.sql` over any weighting of topics, for held-out folds and the bootstrap."""

from dataclasses import dataclass

import numpy as np

from nmsql.table import Table

COUNTS = ("novel", "redundant", "lost", "missed")
MEASURES = ("precision", "recall", "f", "redundancy_precision", "redundancy_recall", "redundancy_f")


@dataclass(frozen=True)
class Counts:
    """Each array has a row for each topic, and a column for each threshold."""

    novel: np.ndarray
    redundant: np.ndarray
    lost: np.ndarray
    missed: np.ndarray

    @classmethod
    def of(cls, table: Table) -> "Counts":
        """From rows in order of topic and then of threshold."""
        width = len(set(table.column("threshold")))
        return cls(*(np.array(table.column(name), dtype=float).reshape(-1, width) for name in COUNTS))

    def __len__(self) -> int:
        return len(self.novel)

    def __getitem__(self, index: np.ndarray | tuple[np.ndarray, np.ndarray]) -> "Counts":
        return Counts(*(getattr(self, name)[index] for name in COUNTS))

    def pooled(self) -> "Counts":
        return Counts(*(getattr(self, name).sum(axis=0, keepdims=True) for name in COUNTS))

    def measures(self, weights: np.ndarray | None = None) -> dict[str, np.ndarray]:
        """Each measure at each threshold, for each row of weights if there are several. NaN where it has no topic."""
        weights = np.ones(len(self)) if weights is None else weights
        found = _averages(weights, self.novel, self.lost, self.missed)
        found += _averages(weights, self.redundant, self.missed, self.lost)
        return dict(zip(MEASURES, found, strict=True))


def _averages(weights: np.ndarray, size: np.ndarray, left_out: np.ndarray, let_in: np.ndarray) -> list[np.ndarray]:
    """Precision, recall and F of one class. A topic without it adds 0 to each sum, and is not in the divisor."""
    right = size - left_out
    with np.errstate(invalid="ignore"):
        topics = weights @ (size > 0)
        precision = weights @ (right / np.maximum(right + let_in, 1)) / topics
        recall = weights @ (right / np.maximum(size, 1)) / topics
    return [precision, recall, 2 * precision * recall / np.maximum(precision + recall, 1e-300)]
