"""Intervals for the difference between two methods, by resampling topics."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from nmsql.evaluate.counts import Counts

RESAMPLES = 2000
# With fewer topics than this, resampling them says too little about the spread.
FEWEST_TOPICS = 5
STATISTICS = ("best_f", "best_redundancy_f", "average_precision")


@dataclass(frozen=True)
class Sample:
    """A method's results: counts over the threshold grid, and its labelled items from the lowest score up."""

    counts: Counts
    # Each item's row in `counts`.
    topic: np.ndarray
    score: np.ndarray
    is_redundant: np.ndarray

    def statistics(self, weights: np.ndarray) -> np.ndarray:
        """A row of STATISTICS for each row of topic weights. Each chooses its best threshold afresh."""
        measures = self.counts.measures(weights)
        ends = np.flatnonzero(np.diff(self.score, append=np.inf))
        drawn = weights[:, self.topic]
        items, found = drawn.cumsum(axis=1)[:, ends], (drawn * self.is_redundant).cumsum(axis=1)[:, ends]
        with np.errstate(invalid="ignore"):
            area = (np.diff(found, axis=1, prepend=0) * found / np.maximum(items, 1)).sum(axis=1) / found[:, -1]
        return np.column_stack([measures["f"].max(axis=1), measures["redundancy_f"].max(axis=1), area])

    def resampled(self, seed: int | list[int]) -> np.ndarray:
        """Samples with as many topics draw the same ones from the same seed, which is what pairs them."""
        return np.concatenate([self.statistics(weights) for weights in self._weights(np.random.default_rng(seed))])

    def _weights(self, random: np.random.Generator) -> Iterator[np.ndarray]:
        topics = len(self.counts)
        at_once = max(1_000_000 // len(self.topic), 1)
        for done in range(0, RESAMPLES, at_once):
            draws = (random.integers(topics, size=topics) for _ in range(min(at_once, RESAMPLES - done)))
            yield np.array([np.bincount(draw, minlength=topics) for draw in draws], dtype=float)


def interval(first: np.ndarray, second: np.ndarray) -> tuple[float, float]:
    """The middle 95% of the differences, among the resamples in which both have the statistic."""
    low, high = np.nanpercentile(first - second, [2.5, 97.5])
    return float(low), float(high)
