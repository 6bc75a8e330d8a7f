"""The segmenter on lines whose true words are known: choosing thresholds, and finding what a stop list changed."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import pairwise

import numpy as np

from nmsql.stopwords.gold import Gold, Score, cuts_of
from nmsql.stopwords.statistics import Statistics, Weighting
from nmsql.text.boundary import Lattice, Thresholds, mask

STEPS = (4, 2, 1, 0.5, 0.25)
# A sentence or, of a long one, as many clauses as fit on a line of a terminal.
_SENTENCE = re.compile(r"[^\n。！？；]{1,36}(?:[。！？；，]|$)|[^\n。！？；]{1,36}", re.MULTILINE)


class Trial:
    def __init__(self, lines: dict[int, list[str]], statistics: Statistics, dates: bool) -> None:
        self.numbers = list(lines)
        self.texts = ["".join(words) for words in lines.values()]
        self.statistics = statistics
        self.expected = cuts_of(lines.values())
        self.gold = Gold.of(list(lines.values()))
        self.lattice = Lattice.of(mask(self.texts, dates), statistics.grams)

    def score(self, strengths: np.ndarray, thresholds: Thresholds) -> Score:
        return self.gold.score(self.lattice.merge(strengths, thresholds))

    def best_thresholds(self, strengths: np.ndarray) -> Thresholds:
        """Climb from the default thresholds, one at a time and in ever smaller steps, while F rises."""
        f = cache(lambda thresholds: self.score(strengths, thresholds).f)
        best = Thresholds()
        for step in STEPS:
            while True:
                moves = [moved for name in best._fields for moved in shifted(best, name, (-step, step))]
                if (better := max([best, *moves], key=f)) == best:
                    break
                best = better
        return best

    def word_effects(self, weighting: Weighting, thresholds: Thresholds) -> Iterator[tuple[str, int, int, float]]:
        """Leave each word out of the list in turn: gold words lost, gold words won, and F lost.

        Only the stretches that hold an n-gram whose factor the word decides are cut again.
        """
        strengths = self.statistics.strengths(weighting)
        cuts = self.lattice.merge(strengths, thresholds)
        whole, found = self.gold.score(cuts), self.gold.found(cuts)
        size, start = np.nonzero(self.lattice.rows >= 0)
        row = self.lattice.rows[size, start]
        order = np.argsort(weighting.decider[row])
        groups = weighting.decider[row[order]].searchsorted(np.arange(len(weighting.words) + 1))
        for word, (first, last) in zip(weighting.words, pairwise(groups), strict=True):
            if first == last:
                continue
            rows = row[order[first:last]]
            characters, words_before = self._stretches(start[order[first:last]], cuts)
            kept = strengths[rows]
            strengths[rows] = self.statistics.information[rows] * weighting.otherwise[rows, None]
            cuts_without = self.lattice.take(characters).merge(strengths, thresholds)
            strengths[rows] = kept
            found_without = self.gold.take(characters).found(cuts_without)
            helped = int((found[characters] & ~found_without).sum())
            hurt = int((found_without & ~found[characters]).sum())
            words_added = len(cuts_without) - 1 - words_before
            if helped or hurt or words_added:
                without = Score(whole.right - helped + hurt, whole.found + words_added, whole.expected)
                yield word, helped, hurt, whole.f - without.f

    @cached_property
    def _edges(self) -> np.ndarray:
        """The offsets that no n-gram crosses, and so are cuts under any list."""
        crossed = np.zeros(len(self.lattice.opens) + 1, dtype=bool)
        for size, rows in enumerate(self.lattice.rows, 2):
            crossed[np.flatnonzero(rows >= 0)[:, None] + np.arange(1, size)] = True
        return np.flatnonzero(np.append(self.lattice.opens, True) & ~crossed)

    def _stretches(self, places: np.ndarray, cuts: np.ndarray) -> tuple[np.ndarray, int]:
        """The characters between the edges around each place, and how many words `cuts` makes of them."""
        following = np.unique(self._edges.searchsorted(places, side="right"))
        starts, stops = self._edges[following - 1], self._edges[following]
        sizes = stops - starts
        characters = np.repeat(stops - np.cumsum(sizes), sizes) + np.arange(sizes.sum())
        return characters, int((cuts.searchsorted(stops) - cuts.searchsorted(starts)).sum())

    def examples(self, cuts: np.ndarray, baseline: np.ndarray, count: int) -> list[tuple[int, int, str, str, str]]:
        """The sentences that `cuts` improves most on the baseline, and half as many that it harms most.

        Each is its line, the gold words gained, and its words by the gold file, the baseline and `cuts`.
        """
        text = "\n".join(self.texts)
        gained = np.append(0, np.cumsum(self.gold.found(cuts).astype(int) - self.gold.found(baseline)))
        # A sentence is shown only between cuts that all three have, so that no word is shown in part.
        shared = np.intersect1d(np.intersect1d(cuts, baseline, assume_unique=True), self.expected, assume_unique=True)
        spans = shared[shared.searchsorted([match.span() for match in _SENTENCE.finditer(text)] or np.empty((0, 2)))]
        sentences = {text[start:stop]: (start, stop) for start, stop in spans.tolist()}.values()
        ranked = sorted((int(gained[start] - gained[stop]), stop - start, start, stop) for start, stop in sentences)
        chosen = [row for row in ranked[:count] if row[0] < 0]
        chosen += [row for row in ranked[len(ranked) - min(count // 2, len(ranked)) :] if row[0] > 0]

        def spaced(cuts: np.ndarray, start: int, stop: int) -> str:
            return " ".join(text[a:b] for a, b in pairwise(cuts[(cuts >= start) & (cuts <= stop)].tolist()))

        return [
            (
                self.numbers[text.count("\n", 0, start)],
                -lost,
                spaced(self.expected, start, stop),
                spaced(baseline, start, stop),
                spaced(cuts, start, stop),
            )
            for lost, _, start, stop in chosen
        ]


def shifted(thresholds: Thresholds, name: str, offsets: Sequence[float]) -> list[Thresholds]:
    """The thresholds with one of them moved by each offset, where that leaves it at 0 or above."""
    values = [getattr(thresholds, name) + offset for offset in offsets]
    return [thresholds._replace(**{name: value}) for value in values if value >= 0]
