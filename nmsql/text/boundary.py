"""The boundary-detection segmenter of Zou, Wang, Deng and Han (2006): greedy merging by mutual information.

The statistics come from SQL, through `nmsql.stopwords.statistics`. This module only applies them.
"""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from nmsql.text.normalise import HAN

_NUMERAL = "[〇○零一二三四五六七八九十百千万亿萬億两兩]"
_LETTER = rf"[^\W\d_{HAN}]"
_LATIN = rf"\d{{0,4}}{_LETTER}(?:['’]?{_LETTER}|\d|[\u0300-\u036f])*"
_FIGURE = rf"第?\d+(?:[.．·:：/／]\d+|,\d{{3}})*[%％‰]?[万亿萬億]*|(?:百分之|第){_NUMERAL}+|{_NUMERAL}{{2,}}"
DATE_UNITS = "年月日时時"
# What is a word without any statistics. The other characters are Han, and are left to merge.
_FIXED = {
    dates: re.compile(rf"{_LATIN}|(?:{_FIGURE}){unit}|—+|…+|\s+|[^{HAN}]")
    for dates, unit in ((False, ""), (True, f"[{DATE_UNITS}]?"))
}
is_figure = re.compile(_FIGURE).fullmatch
_is_latin = re.compile(_LATIN).fullmatch
_is_han = re.compile(f"[{HAN}]").match
# A masked text keeps the characters that may merge, and has these in place of each fixed word.
OPENS, CONTINUES = "|", "-"
SIZES = (2, 3, 4)


class Thresholds(NamedTuple):
    """The least mutual information, in bits, that makes a word of two, three and four characters."""

    t1: float = 2.5
    t2: float = 10.0
    t3: float = 18.0


def mask(texts: Sequence[str], dates: bool = False) -> str:
    """The texts end to end, each followed by one more character. With `dates`, 2001年 is one fixed word."""
    return "".join(_FIXED[dates].sub(_masked, text) + OPENS for text in texts)


def _masked(word: re.Match[str]) -> str:
    return OPENS.ljust(len(word[0]), CONTINUES)


@dataclass(frozen=True)
class Lattice:
    """A text before merging, with the n-grams that begin at each of its characters."""

    # Whether a word may start at each character.
    opens: np.ndarray
    # For each of SIZES and each character, the n-gram's row in the table of strengths, or -1.
    rows: np.ndarray

    @classmethod
    def of(cls, masked: str, grams: np.ndarray) -> Self:
        """`grams` are the sorted n-grams that the table of strengths describes."""
        codes = np.frombuffer(masked.encode("utf-32-le"), dtype="<u4")
        rows = np.full((len(SIZES), len(codes)), -1, dtype=np.int32)
        is_han = np.append(codes > ord(OPENS), False)
        starts = np.flatnonzero(is_han)
        for size in SIZES if len(grams) else ():
            starts = starts[is_han[starts + size - 1]]
            letters = np.zeros((len(starts), max(SIZES)), dtype="<u4")
            letters[:, :size] = codes[starts[:, None] + np.arange(size)]
            sought = letters.view(grams.dtype).ravel()
            found = np.minimum(grams.searchsorted(sought), len(grams) - 1)
            rows[size - 2, starts] = np.where(grams[found] == sought, found, -1)
        return cls(codes != ord(CONTINUES), rows)

    def take(self, characters: np.ndarray) -> Self:
        """Some of the text. Each piece taken must end where no n-gram crosses."""
        return type(self)(self.opens[characters], self.rows[:, characters])

    def merge(self, strengths: np.ndarray, thresholds: Thresholds) -> np.ndarray:
        """The offsets between words, from 0 to the text's length: steps 2 to 4 of the paper.

        `strengths[row, k]` is the mutual information of an n-gram that is split after `k + 1` characters.
        """
        cuts = np.flatnonzero(np.append(self.opens, True))
        for size, rows, threshold in zip(SIZES, self.rows, thresholds, strict=True):
            row = rows.take(cuts[:-2])
            pairs = np.flatnonzero((cuts[2:] - cuts[:-2] == size) & (row >= 0))
            splits = cuts.take(pairs + 1) - cuts.take(pairs) - 1
            strength = strengths.take(row.take(pairs) * strengths.shape[1] + splits)
            strong = np.flatnonzero(strength >= threshold)
            if len(strong):
                cuts = np.delete(cuts, _greedy(pairs[strong], strength[strong]) + 1)
        return cuts


def _greedy(pairs: np.ndarray, strength: np.ndarray) -> np.ndarray:
    """The pairs that are merged by taking the strongest first (the leftmost of equals) and skipping any that overlap.

    Only neighbours overlap. A pair that beats both of its neighbours is taken, which rules them out, which frees
    theirs, and so on downhill. So a pair is taken if it lies an even number of steps below the peak on each side.
    """
    overlap = pairs[1:] == pairs[:-1] + 1
    left_wins = strength[:-1] >= strength[1:]
    below_left = _steps_down(overlap & left_wins)
    below_right = _steps_down((overlap & ~left_wins)[::-1])[::-1]
    return pairs.compress((below_left | below_right) & 1 == 0)


def _steps_down(falls: np.ndarray) -> np.ndarray:
    """For each point of a path, how many steps in a row have fallen to reach it."""
    index = np.arange(len(falls) + 1)
    return index - np.maximum.accumulate(index * np.concatenate(([True], ~falls)))


def freeze(grams: np.ndarray, strengths: np.ndarray, thresholds: Thresholds, stop_words: Sequence[str]) -> bytes:
    """A model for `BoundarySegmenter`. It holds only what can merge at these thresholds."""
    strong = strengths >= np.array(thresholds)[np.strings.str_len(grams) - 2, None]
    kept = strong.any(axis=1)
    model = io.BytesIO()
    np.savez_compressed(
        model,
        grams=grams[kept],
        strengths=np.where(strong, strengths, -np.inf)[kept],
        thresholds=np.array(thresholds),
        stop_words=np.frombuffer("\n".join(stop_words).encode(), dtype=np.uint8),
    )
    return model.getvalue()


class BoundarySegmenter:
    """Cuts text by a frozen model, from `nmsql.stopwords.model.learn_model`."""

    def __init__(self, model: bytes) -> None:
        with np.load(io.BytesIO(model), allow_pickle=False) as arrays:
            self._grams = arrays["grams"]
            self._strengths = arrays["strengths"]
            self._thresholds = Thresholds(*arrays["thresholds"].tolist())
            self._stop_words = frozenset(arrays["stop_words"].tobytes().decode().split("\n"))

    def cut(self, text: str) -> list[str]:
        """Words that spell the text, white space and punctuation included."""
        cuts = Lattice.of(mask([text]), self._grams).merge(self._strengths, self._thresholds)
        return list(filter(None, (text[start:stop] for start, stop in pairwise(cuts.tolist()))))

    def tag(self, word: str, context: object = None) -> str:
        """A tag in jieba's set. Statistics know no parts of speech, so stop words are particles and the rest nouns."""
        if word in self._stop_words:
            return "u"
        if is_figure(word):
            return "m"
        if _is_han(word):
            return "n"
        return "eng" if _is_latin(word) else "x"
