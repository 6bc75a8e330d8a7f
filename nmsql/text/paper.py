"""The paper's preprocessing: Chinese is segmented and tagged, English is stemmed, and the script decides which.

Nothing is dropped here but white space. Part-of-speech rules and stop lists are applied in SQL, run by run.
"""

import re
from collections.abc import Callable, Iterable
from functools import cached_property

from nmsql.text import porter, tokens
from nmsql.text.normalise import HAN, has_han
from nmsql.text.recipe import Analyser
from nmsql.text.segmenters import USER_TAG, Rjieba, Segmenter
from nmsql.text.tokens import BREAK, GIVEN, TAGGED

# The tag of a word of English text, which stop lists filter and part-of-speech rules do not.
ENGLISH_TAG = "en"

_HAN_RUN = re.compile(f"([{HAN}]+)")
# In Chinese text one Latin word is a foreign word, left to the rule; two or more in a row are English.
_ENGLISH_RUN = re.compile(rf"(?<![A-Za-z])([A-Za-z]++[,.:;]?\s++[A-Za-z][^{HAN}　-〿！-･]*+)")
_LATIN_PAIR = re.compile(r"\s[A-Za-z]")
_WORD = re.compile(r"[^\W_]+")
_ASCII_WORDS = bytes(
    ord(character.lower()) if character.isascii() and (character.isalnum() or character == "\n") else 0
    for character in map(chr, range(256))
)
# Opens a token of English text, to keep it apart from the same letters in Chinese text.
_ENGLISH = " "
_NEXT_ENGLISH = BREAK + _ENGLISH


class PaperAnalyser(Analyser):
    def __init__(self, segmenter: Segmenter) -> None:
        self._segmenter = segmenter

    @cached_property
    def _stem(self) -> Callable[[str], str]:
        return porter.stemmer()

    def normalise(self, text: str) -> str:
        return text

    def cut(self, normalised: list[str]) -> list[str]:
        chinese, mixed, has_english = self._chinese, self._mixed, _LATIN_PAIR.search

        def cutter(text: str) -> tokens.Cutter:
            if text[:1] == BREAK:
                return list
            if text.isascii():
                return _ascii
            return _english if not has_han(text) else mixed if has_english(text) else chinese

        return tokens.by_kind(normalised, list(map(cutter, normalised)))

    def _chinese(self, texts: list[str]) -> list[str]:
        return BREAK.join(self._segmenter.cut(tokens.as_lines(texts))).split("\n")

    def _mixed(self, texts: list[str]) -> list[str]:
        results = []
        for text in texts:
            is_english = 5 * sum(map(len, _HAN_RUN.findall(text))) < len(text)
            # The parts are Chinese and English by turns.
            parts = ["", *_HAN_RUN.split(text)] if is_english else _ENGLISH_RUN.split(text)
            parts[::2], parts[1::2] = self._chinese(parts[::2]), _english(parts[1::2])
            results.append(BREAK.join(parts))
        return results

    def describe(self, token: str, context: str) -> tuple[str, str, str]:
        if token[0] == GIVEN:
            word, _, tag = token[1:].rpartition("/")
            return word, tag.lower(), word.lower()
        if token[0] == _ENGLISH:
            word = token.strip()
            return word, ENGLISH_TAG, self._stem(word) if word[-1:] > "9" else word
        word, _, tag = token.partition(TAGGED)
        if word := word.strip():
            tag = tag or self._segmenter.tag(word, lambda: context)
        if tag != USER_TAG and not _WORD.search(word):
            tag = "w"  # The paper's tag for punctuation, which jieba lumps with unknown words as `x`.
        return word, tag, self._stem(word) if tag == "eng" and word.isalpha() else word.lower()

    def describe_all(self, tokens: list[str], contexts: list[str]) -> Iterable[tuple[str, str, str]]:
        """Most new tokens are plain Chinese words, which are their own terms and can be tagged in one call."""
        plain = list(filter(_HAN_RUN.fullmatch, tokens))
        tags = self._segmenter.tags(plain) if plain and isinstance(self._segmenter, Rjieba) else {}
        for token, context in zip(tokens, contexts, strict=True):
            yield (token, tag, token) if (tag := tags.get(token)) else self.describe(token, context)

    def spans(self, text: str) -> list[tuple[int, int, str]]:
        lowered = "".join(character.lower()[0] for character in text)
        found, at = [], 0
        for token in tokens.split(*self.cut([text])):
            word, _, term = self.describe(token, text)
            start = lowered.find(word.lower(), at)
            if term and start >= 0:
                at = start + len(word)
                found.append((start, at, term))
        return found


def _english(texts: list[str]) -> list[str]:
    return [_ENGLISH + _NEXT_ENGLISH.join(_WORD.findall(text.lower())) for text in texts]


def _ascii(texts: list[str]) -> list[str]:
    """As `_english`, several times faster."""
    words = tokens.as_lines(texts).encode().translate(_ASCII_WORDS).decode()
    return [_ENGLISH + line for line in words.replace(BREAK, _NEXT_ENGLISH).split("\n")]
