"""The default profile's reading of a sentence: its terms, each with a kind."""

import re
from typing import Any

from nmsql.text.normalise import has_han, normalise

_TOKEN = re.compile(r"-?\d+(?:[.,]\d+)*|\w+")


class DefaultAnalyser:
    LIBRARIES = ("opencc", "PyStemmer")

    def __init__(self, segmenter: Any) -> None:
        self._segmenter = segmenter

    def normalise(self, text: str) -> str:
        return normalise(text)

    def cut(self, normalised: str) -> list[str]:
        return self._segmenter.cut(normalised) if has_han(normalised) else _TOKEN.findall(normalised)

    def describe(self, token: str, context: str) -> tuple[str, str, str]:
        if token[-1].isdigit():
            return token, "figure", token.replace(",", "")
        return token, "word", token.lower() if token.isalnum() else ""

    def spans(self, text: str) -> list[tuple[int, int, str]]:
        found, at = [], 0
        for token in self.cut(self.normalise(text)):
            start, term = text.find(token, at), self.describe(token, text)[2]
            if start >= 0 and term:
                at = start + len(token)
                found.append((start, at, term))
        return found
