"""Documents in, segments out. Worker processes run this, so it needs no database."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nmsql.lists import offsets, ranges
from nmsql.text import sentences
from nmsql.text.recipe import Recipe, analyser
from nmsql.text.tokens import BREAK, GIVEN
from nmsql.text.words import Words


@dataclass(frozen=True)
class Segments:
    """Sentences, or whole documents. `rows` are those of `store.segments`, but their `word_keys` index `words`."""

    rows: pa.Table
    words: pa.Array


def segment(recipe: Recipe, documents: pa.Table) -> Segments:
    """`documents` are as `score/unsegmented` has them. Streams are full of reprints, so each text is cut once."""
    pieces, places = _pieces(recipe, documents)
    coded, order = pieces.dictionary_encode().combine_chunks(), np.argsort(places[0], kind="stable")
    distinct, at = coded.dictionary.to_pylist(), coded.indices.to_numpy().take(order)

    reader, digests = _words(recipe), np.zeros(len(distinct), dtype=np.int64)
    normalised = list(map(reader.analyser.normalise, distinct))
    words, numbers, bounds = reader.of(normalised)
    if not recipe.is_paper:
        texts = zip(normalised, distinct, strict=True)
        hashes = [blake2b((text or piece).encode(), digest_size=8).digest() for text, piece in texts]
        digests[:] = np.frombuffer(b"".join(hashes), dtype=">i8")

    sizes, (index, sentence, start, stop) = np.diff(bounds)[at], places.take(order, axis=1)
    rows = {
        "document": documents["document"].to_numpy()[index],
        "sentence": sentence,
        "start": start,
        "stop": stop,
        "digest": digests[at],
        "word_keys": pa.ListArray.from_arrays(offsets(sizes), numbers.take(ranges(bounds[at], sizes))),
    }
    return Segments(pa.table(rows), words)


@lru_cache(maxsize=2)
def _words(recipe: Recipe) -> Words:
    return Words(analyser(recipe))


def _pieces(recipe: Recipe, documents: pa.Table) -> tuple[pa.ChunkedArray, np.ndarray]:
    """The text of each segment, and four rows of numbers: its document's index, its sentence, start and stop."""
    is_whole = np.ones(len(documents), dtype=bool)
    if recipe.by_sentence:
        is_whole &= sentences.is_plainly_one(documents["text"]) & documents["sentence_numbers"].is_null().to_numpy()
    if recipe.is_paper:
        is_whole &= documents["tagged"].is_null().to_numpy()
    whole, others = documents["text"].filter(is_whole), documents.filter(~is_whole)
    zeros = np.zeros(len(whole), dtype=np.int32)
    whole_places = np.stack([np.flatnonzero(is_whole), zeros, zeros, pc.utf8_length(whole).to_numpy()])

    pieces: list[str] = []
    places: list[int] = []
    columns = (others[name].to_pylist() for name in ("text", "sentence_numbers", "tagged"))
    for index, text, numbers, tagged in zip(np.flatnonzero(~is_whole).tolist(), *columns, strict=True):
        tokens = _given_tokens(text, tagged) if tagged and recipe.is_paper else None
        for sentence, (start, stop) in _spans(recipe, text, numbers):
            places += (index, sentence, start, stop)
            pieces.append(text[start:stop] if tokens is None else "".join(_take(tokens, stop)))
    texts = pa.chunked_array([*whole.chunks, pa.array(pieces, whole.type)])
    return texts, np.hstack([whole_places, np.array(places, np.int32).reshape(-1, 4).T], dtype=np.int32)


def _spans(recipe: Recipe, text: str, numbers: list[int] | None) -> Iterable[tuple[int, tuple[int, int]]]:
    if not recipe.by_sentence:
        return enumerate([(0, len(text))])
    if numbers is None:
        return enumerate(sentences.split(text) or [(0, len(text))])
    spans, start = [], 0
    for line in text.split("\n"):
        spans.append((start, start + len(line)))
        start += len(line) + 1
    return zip(numbers, spans, strict=True)


def _given_tokens(text: str, tagged: str) -> list[tuple[int, str]]:
    """The user's own `word/tag` tokens with their offsets, last first."""
    tokens, at = [], 0
    for token in tagged.split():
        word = token.rpartition("/")[0]
        at = max(text.find(word, at), at)
        tokens.append((at, token))
        at += len(word)
    return tokens[::-1]


def _take(tokens: list[tuple[int, str]], stop: int) -> Iterator[str]:
    while tokens and tokens[-1][0] < stop:
        yield BREAK + GIVEN + tokens.pop()[1]
