"""The paper's preprocessing: Chinese is segmented and tagged, English is stemmed, and the script decides which.

Nothing is dropped here but white space. Part-of-speech rules and stop lists are applied in SQL, run by run.
"""

import re
from collections.abc import Callable
from functools import cached_property
from typing import Any

from nmsql.text import porter
from nmsql.text.normalise import HAN
from nmsql.text.segmenters import USER_TAG, Segmenter

# The tag of a word of English text, which stop lists filter and part-of-speech rules do not.
ENGLISH_TAG = "en"

_HAN_RUN = re.compile(f"([{HAN}]+)")
# In Chinese text one Latin word is a foreign word, left to the rule; two or more in a row are English.
_ENGLISH_RUN = re.compile(rf"(?<![A-Za-z])([A-Za-z]++[,.:;]?\s++[A-Za-z][^{HAN}　-〿！-･]*+)")
_LATIN_PAIR = re.compile(r"\s[A-Za-z]")
_WORD = re.compile(r"[^\W_]+")
_ASCII_WORDS = bytes(ord(chr(code).lower()) if code < 128 and chr(code).isalnum() else 32 for code in range(256))


class PaperAnalyser:
    """An English word is cut as bytes, which is quick and keeps it apart from the same letters in Chinese text."""

    def __init__(self, segmenter: Segmenter) -> None:
        self._segmenter = segmenter

    @cached_property
    def _stem(self) -> Callable[[str], str]:
        return porter.stemmer()

    def normalise(self, text: str) -> str:
        return text

    def cut(self, normalised: str) -> list[Any]:
        if normalised.isascii() or not _HAN_RUN.search(normalised):
            return _english(normalised)
        if not _LATIN_PAIR.search(normalised):
            return self._segmenter.cut(normalised)
        if 5 * sum(map(len, _HAN_RUN.findall(normalised))) < len(normalised):
            parts = ["", *_HAN_RUN.split(normalised)]
        else:
            parts = _ENGLISH_RUN.split(normalised)
        # The parts are Chinese and English by turns.
        cutters = (self._segmenter.cut, _english)
        return [token for index, part in enumerate(parts) for token in cutters[index % 2](part)]

    def describe(self, token: Any, context: str) -> tuple[str, str, str]:
        if isinstance(token, bytes):
            word = token.decode()
            return word, ENGLISH_TAG, self._stem(word) if word[-1] > "9" else word
        word = token.strip()
        tag = self._segmenter.tag(token, context) if word else ""
        if tag != USER_TAG and not _WORD.search(word):
            tag = "w"  # The paper's tag for punctuation, which jieba lumps with unknown words as `x`.
        return word, tag, self._stem(word) if tag == "eng" and word.isalpha() else word.lower()

    def spans(self, text: str) -> list[tuple[int, int, str]]:
        lowered = "".join(character.lower()[0] for character in text)
        found, at = [], 0
        for token in self.cut(text):
            word, _, term = self.describe(token, text)
            start = lowered.find(word.lower(), at)
            if term and start >= 0:
                at = start + len(word)
                found.append((start, at, term))
        return found


def _english(text: str) -> list[bytes]:
    if text.isascii():
        return text.encode().translate(_ASCII_WORDS).split()
    return [word.encode() for word in _WORD.findall(text.lower())]
