"""Documents in, numbered words out. Worker processes run this, so it imports nothing heavy."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import blake2b
from typing import Any

from nmsql.text import sentences
from nmsql.text.recipe import Recipe, analyser

# Joins a word's tag, term and spelling into one string, which is far quicker to send and look up than a tuple.
SEPARATOR = "\x1f"
# What stands for a token that has no term.
NO_WORD = ""
MOST_REMEMBERED = 1_000_000


@dataclass
class Texts:
    """Documents to segment. The two dicts hold, by index, what only a few inputs bring."""

    texts: list[str]
    sentence_numbers: dict[int, list[int]] = field(default_factory=dict)
    tagged: dict[int, str] = field(default_factory=dict)


@dataclass
class Segments:
    """Sentences, or whole documents, as words. Streams are full of reprints, so each distinct piece is cut once."""

    words: list[str]
    # Indexes into `words`, piece after piece; where each piece starts among them, and where the last one ends.
    word_numbers: array
    bounds: array
    # A hash of each piece's normalised text.
    digests: array
    # For each segment, its piece.
    pieces: array
    # Four numbers a segment: its document's index, its sentence, start and stop. None if the segments are documents.
    places: array | None


@dataclass(frozen=True)
class _Given:
    """A piece as the user's own words and tags."""

    tokens: tuple[tuple[str, str], ...]


class _Numbering(dict[Any, int]):
    """Numbers tokens as they are met. A dict, so that the loop over known tokens runs in C."""

    def __init__(self, recipe: Recipe) -> None:
        self.describe = analyser(recipe).describe
        self.described = _described(recipe)
        self.words: list[str] = []
        self.context = ""

    def __missing__(self, token: Any) -> int:
        known = self.described.get(token)
        if known is None:
            is_given = isinstance(token, tuple)
            word, tag, term = (*token, token[0].lower()) if is_given else self.describe(token, self.context)
            known = self.described[token] = SEPARATOR.join((tag, term, word)) if term else NO_WORD
        self[token] = number = len(self.words)
        self.words.append(known)
        return number


@lru_cache(maxsize=2)
def _described(recipe: Recipe) -> dict[Any, str]:
    """What this process already knows of tokens, kept from one call to the next."""
    return {}


def segment(recipe: Recipe, documents: Texts) -> Segments:
    cutter, numbering = analyser(recipe), _Numbering(recipe)
    if len(numbering.described) > MOST_REMEMBERED:
        numbering.described.clear()
    pieces, places = _pieces(recipe, documents)
    distinct: dict[str | _Given, int] = {}
    piece_numbers = [distinct.setdefault(piece, len(distinct)) for piece in pieces]
    number, cut, normalise, is_paper = numbering.__getitem__, cutter.cut, cutter.normalise, recipe.is_paper
    word_numbers: list[int] = []
    bounds, digests = array("I", [0]), array("q")
    for piece in distinct:
        if isinstance(piece, str):
            numbering.context = normalised = normalise(piece)
            word_numbers += map(number, cut(normalised))
            digests.append(0 if is_paper else _digest(normalised or piece))
        else:
            word_numbers += map(number, piece.tokens)
            digests.append(0)
        bounds.append(len(word_numbers))
    return Segments(numbering.words, array("I", word_numbers), bounds, digests, array("I", piece_numbers), places)


def _pieces(recipe: Recipe, documents: Texts) -> tuple[Sequence[str | _Given], array | None]:
    """The text of each segment, and their places."""
    if not recipe.by_sentence and not documents.tagged:
        return documents.texts, None
    pieces: list[str | _Given] = []
    places: list[int] = []
    for index, text in enumerate(documents.texts):
        tagged = documents.tagged.get(index) if recipe.is_paper else None
        tokens = _given_tokens(text, tagged) if tagged else None
        for sentence, (start, stop) in _spans(recipe, text, documents.sentence_numbers.get(index)):
            places += (index, sentence, start, stop)
            pieces.append(text[start:stop] if tokens is None else _take(tokens, stop))
    return pieces, array("I", places)


def _take(tokens: list[tuple[int, tuple[str, str]]], stop: int) -> _Given:
    taken = []
    while tokens and tokens[-1][0] < stop:
        taken.append(tokens.pop()[1])
    return _Given(tuple(taken))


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
