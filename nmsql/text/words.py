"""From texts to numbered words. Each distinct token is described once, and Arrow does all that is done for each."""

from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nmsql.lists import first_places, numbered
from nmsql.text.recipe import Analyser
from nmsql.text.tokens import BREAK

# Joins a word's tag, term and spelling into one string, which is far quicker to send and look up than three.
SEPARATOR = "\x1f"
# Cutting this much text at once keeps its tokens in a core's cache.
CHARACTERS_TO_A_CUT = 10_000
# Known tokens are hashed again in each call, which pays only up to about this many for each token of the call.
MOST_REMEMBERED = 10
# The token that closes a text. No byte of UTF-8 has this value.
_END = b"\xff\0"


class Words:
    """Reads texts with an analyser, and remembers its tokens from one call to the next."""

    def __init__(self, analyser: Analyser) -> None:
        self.analyser = analyser
        # Tokens, each with the `BREAK` after it, and their words, which are null where there is no term.
        self._known = _nothing_known()

    def of(self, texts: list[str]) -> tuple[pa.Array, np.ndarray, np.ndarray]:
        """The distinct words of normalised texts, their numbers text after text, and where each text's begin."""
        chunks = self._cut(texts)
        known, words = self._known
        if len(known) > MOST_REMEMBERED * sum(map(len, chunks)):
            known, words = _nothing_known()
        tokens, numbers = numbered(known, chunks)
        ends = np.flatnonzero(numbers == 0)
        firsts = first_places(numbers, len(known), len(tokens))
        contexts = list(map(texts.__getitem__, np.searchsorted(ends, firsts).tolist()))
        new = pc.binary_slice(tokens[len(known) :], 0, -1).view(pa.string()).to_pylist()
        described = self.analyser.describe_all(new, contexts)
        spelt = [f"{tag}{SEPARATOR}{term}{SEPARATOR}{word}" if term else None for word, tag, term in described]
        words = pa.concat_arrays([words, pa.array(spelt, pa.string())])
        self._known = tokens, words

        is_used, numbers = np.zeros(len(words), dtype=bool), numbers.astype(np.intp)
        is_used[numbers] = True
        is_used &= words.is_valid().to_numpy(zero_copy_only=False)
        kept = np.flatnonzero(is_used.take(numbers, mode="clip"))
        renumbered = (np.cumsum(is_used, dtype=np.int32) - 1).take(numbers, mode="clip").take(kept, mode="clip")
        return words.filter(is_used), renumbered, np.append(0, np.searchsorted(kept, ends))

    def _cut(self, texts: list[str]) -> list[pa.Array]:
        sizes, chunks = np.cumsum(np.fromiter(map(len, texts), np.int64, len(texts)) + 1), []
        for start, stop in pairwise([0, *np.flatnonzero(np.diff(sizes // CHARACTERS_TO_A_CUT)) + 1, len(texts)]):
            tokens = self.analyser.cut(texts[start:stop])
            data = (BREAK.encode() + _END).join([*map(str.encode, tokens), b""])
            ends = np.append(0, np.flatnonzero(np.frombuffer(data, np.uint8) == ord(BREAK)) + 1).astype(np.int32)
            chunks.append(pa.Array.from_buffers(pa.binary(), len(ends) - 1, [None, *map(pa.py_buffer, (ends, data))]))
        return chunks


def _nothing_known() -> tuple[pa.Array, pa.Array]:
    return pa.array([_END, BREAK.encode()]), pa.nulls(2, pa.string())
