"""Documents in, numbered words out. Worker processes run this, so it imports nothing heavy."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import blake2b
from typing import Any

from nmsql.text import sentences
from nmsql.text.recipe import Recipe, analyser

Word = tuple[str, str, str]


@dataclass
class Texts:
    """Documents to segment. The two dicts hold, by index, what only a few inputs bring."""

    texts: list[str]
    sentence_numbers: dict[int, list[int]] = field(default_factory=dict)
    tagged: dict[int, str] = field(default_factory=dict)


@dataclass
class Segments:
    """Sentences, or whole documents, as words."""

    # Word, tag and term.
    words: list[Word]
    # Indexes into `words`, segment after segment. A dropped token has an entry with an empty term.
    word_numbers: array
    # Six numbers a segment: its document's index, its sentence, start, stop, digest, and end in `word_numbers`.
    rows: array


class _Numbering(dict[Any, int]):
    """Numbers tokens as they are met. A dict, so that the loop over known tokens runs in C."""

    def __init__(self, recipe: Recipe) -> None:
        self.describe = analyser(recipe).describe
        self.described = _described(recipe)
        self.words: list[Word] = []
        self.context = ""

    def __missing__(self, token: Any) -> int:
        word = self.described.get(token)
        if word is None:
            if isinstance(token, tuple):
                word = (*token, token[0].lower())
            else:
                word = self.described[token] = self.describe(token, self.context)
        self.words.append(word)
        self[token] = number = len(self.words) - 1
        return number


@lru_cache(maxsize=2)
def _described(recipe: Recipe) -> dict[Any, Word]:
    """What this process already knows of tokens, kept from one call to the next."""
    return {}


def segment(recipe: Recipe, documents: Texts) -> Segments:
    cutter, numbering = analyser(recipe), _Numbering(recipe)
    if len(numbering.described) > 1_000_000:
        numbering.described.clear()
    number = numbering.__getitem__
    word_numbers: list[int] = []
    rows: list[int] = []
    # Streams are full of reprints, which are cut once.
    known: dict[str, tuple[int, list[int]]] = {}
    for index, text in enumerate(documents.texts):
        given = documents.tagged.get(index) if recipe.is_paper else None
        tokens = _given_tokens(text, given) if given else None
        for sentence, (start, stop) in _spans(recipe, text, documents.sentence_numbers.get(index)):
            piece = text[start:stop]
            if tokens is not None:
                cut = 0, []
                while tokens and tokens[-1][0] < stop:
                    cut[1].append(number(tokens.pop()[1]))
            elif (cut := known.get(piece)) is None:
                numbering.context = normalised = cutter.normalise(piece)
                digest = 0 if recipe.is_paper else _digest(normalised or piece)
                cut = known[piece] = digest, list(map(number, cutter.cut(normalised)))
            word_numbers += cut[1]
            rows += (index, sentence, start, stop, cut[0], len(word_numbers))
    return Segments(numbering.words, array("i", word_numbers), array("q", rows))


def _spans(recipe: Recipe, text: str, numbers: list[int] | None) -> Iterator[tuple[int, tuple[int, int]]]:
    if not recipe.by_sentence:
        return enumerate([(0, len(text))])
    if numbers is None:
        return enumerate(sentences.split(text) or [(0, len(text))])
    spans, start = [], 0
    for line in text.split("\n"):
        spans.append((start, start + len(line)))
        start += len(line) + 1
    return zip(numbers, spans, strict=True)


def _given_tokens(text: str, tagged: str) -> list[tuple[int, tuple[str, str]]]:
    """The user's own words and tags with their offsets, last first."""
    tokens, at = [], 0
    for token in tagged.split():
        word, _, tag = token.rpartition("/")
        at = max(text.find(word, at), at)
        tokens.append((at, (word, tag.lower())))
        at += len(word)
    return tokens[::-1]


def _digest(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), signed=True)
