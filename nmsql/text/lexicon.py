"""The word lists in `data/lexicon/`: which words are one term, and what kind of term each is."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from nmsql.resources import data_lines, data_path

_UNINFLECTED = ("none", "negation", "about", "over", "hedge", "stamp")
_BRITISH_ENDING = re.compile(r"(?<=\w{3})(?:is(?=(?:e|es|ed|ing|ations?|ers?)$)|our(?=(?:s|ed|ing|able|hood)?$))")


@dataclass(frozen=True)
class Lexicon:
    stop_words: frozenset[str]
    # Kinds of words as they are written, which outrank the stop list and the kinds of stems.
    exact: dict[str, str]
    synonyms: dict[str, str]
    kinds: dict[str, str]
    stem: Callable[[str], str]

    def look_up(self, word: str) -> tuple[str, str | None]:
        """The word's term, and its kind if the lists give it one. The kind `none` says nothing."""
        stem = self.stem(word)
        term = self.synonyms.get(stem, stem)
        if kind := self.exact.get(word):
            # The brackets keep a particle apart from a real word with the same stem.
            return f"({word})" if kind == "particle" else term, kind
        return term, "none" if word in self.stop_words else self.kinds.get(term)


@cache
def lexicon(language: str) -> Lexicon:
    stem = _english_stemmer() if language == "en" else str
    synonyms: dict[str, str] = {}
    for line in data_lines(f"lexicon/{language}/synonyms.txt"):
        stems = [stem(word) for word in line.split()]
        synonyms.update(dict.fromkeys(stems, stems[0]))
    exact = {word: kind for kind, words in _entries(f"{language}/kinds") for word in words.split()}
    for scale, ends in _entries(f"{language}/opposites"):
        for sign, words in zip("+-", ends.split("|"), strict=True):
            exact.update(dict.fromkeys(words.split(), sign + scale))
    kinds = {synonyms.get(stem(word), stem(word)): kind for word, kind in exact.items() if kind not in _UNINFLECTED}
    stop_words = frozenset(data_lines(f"stopwords/{language}.txt"))
    for mark in (str(contrast["mark"]) for contrast in contrasts()):
        if exact.get(mark, "none" if mark in stop_words else None) == "none":
            exact[mark] = "particle"
    return Lexicon(stop_words, exact, synonyms, kinds, stem)


@cache
def contrasts() -> list[dict[str, str | int]]:
    """Each `mark` of `contrasts.txt`, with its `scale` and its `point` on that."""
    return [
        {"mark": mark, "scale": scale, "point": point}
        for scale, points in _entries("contrasts")
        for point, marks in enumerate(points.split("|"))
        for mark in marks.split()
    ]


@cache
def digest() -> str:
    """Changes whenever a list that decides the default profile's sentences or terms does."""
    paths = sorted([*data_path("lexicon").rglob("*.txt"), *data_path("stopwords").glob("*.txt")])
    return hashlib.sha256("".join(path.read_text(encoding="utf-8") for path in paths).encode()).hexdigest()[:12]


def _entries(name: str) -> list[tuple[str, str]]:
    return [line.partition(":")[::2] for line in data_lines(f"lexicon/{name}.txt")]


def _english_stemmer() -> Callable[[str], str]:
    import Stemmer

    def stem(word: str) -> str:
        if "is" in word or "our" in word:
            word = _BRITISH_ENDING.sub(lambda ending: "iz" if ending[0] == "is" else "or", word)
        # A stemmer is not safe to share between threads, and costs next to nothing to make.
        return str(Stemmer.Stemmer("english", 0).stemWord(word))

    return stem
