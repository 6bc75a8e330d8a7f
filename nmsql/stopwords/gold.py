"""Scoring a segmentation as the SIGHAN bakeoffs do: a word is right if both of its ends are a gold word's."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np


class Score(NamedTuple):
    right: int
    found: int
    expected: int

    @property
    def f(self) -> float:
        return 2 * self.right / (self.found + self.expected)

    @property
    def measures(self) -> tuple[float, float, float]:
        """Precision, recall and F."""
        return self.right / self.found, self.right / self.expected, self.f


def cuts_of(lines: Iterable[Iterable[str]]) -> np.ndarray:
    """The offsets between words, with the lines end to end and a one-character break after each."""
    return np.cumsum([0, *(len(word) for line in lines for word in (*line, "\n"))])


@dataclass(frozen=True)
class Gold:
    """The true words of a text that is laid out as `cuts_of` has it."""

    # The length of the word that starts at each character, or 0. A line break is no word.
    sizes: np.ndarray
    is_break: np.ndarray

    @classmethod
    def of(cls, lines: Sequence[Sequence[str]]) -> Self:
        cuts = cuts_of(lines)
        sizes = np.zeros(cuts[-1], dtype=np.int32)
        sizes[cuts[:-1]] = np.diff(cuts)
        is_break = np.zeros(cuts[-1], dtype=bool)
        is_break[cuts[np.cumsum([len(line) + 1 for line in lines])] - 1] = True
        return cls(np.where(is_break, 0, sizes), is_break)

    def take(self, characters: np.ndarray) -> Self:
        return type(self)(self.sizes[characters], self.is_break[characters])

    def found(self, cuts: np.ndarray) -> np.ndarray:
        """For each character, whether a gold word starts there and `cuts` has it too."""
        found = np.zeros(len(self.sizes), dtype=bool)
        found[cuts[:-1]] = self.sizes[cuts[:-1]] == np.diff(cuts)
        return found

    def score(self, cuts: np.ndarray) -> Score:
        words = len(cuts) - 1 - np.count_nonzero(self.is_break)
        return Score(int(np.count_nonzero(self.found(cuts))), int(words), int(np.count_nonzero(self.sizes)))

    def gain_interval(self, cuts: np.ndarray, baseline: np.ndarray) -> tuple[float, float]:
        """The 95% interval of F less the baseline's F, by a paired bootstrap.

        It draws blocks of neighbouring lines, since the lines of one article share their mistakes.
        """
        lines = int(self.is_break.sum())
        blocks = min(lines, 100)
        block = (np.cumsum(self.is_break) - self.is_break) * blocks // lines
        draws = np.random.default_rng(0).multinomial(blocks, np.full(blocks, 1 / blocks), size=2000)

        def drawn(characters: np.ndarray) -> np.ndarray:
            return draws @ np.bincount(block[characters], minlength=blocks)

        def f(cuts: np.ndarray) -> np.ndarray:
            return 2 * drawn(self.found(cuts)) / (drawn(cuts[:-1]) - drawn(self.is_break) + drawn(self.sizes > 0))

        low, high = np.quantile(f(cuts) - f(baseline), [0.025, 0.975])
        return float(low), float(high)
