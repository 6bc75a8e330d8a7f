"""Text that is already cut into words and tagged, as ICTCLAS writes it: `墙/n 上/f`."""

import re
from dataclasses import replace

import pyarrow as pa

from nmsql.errors import NmsqlError
from nmsql.read.incoming import Incoming, name_of

# The People's Daily corpus brackets a compound, and tags it too: `[中央/n 电台/n]nt`.
_TAG = re.compile(r"([A-Za-z][A-Za-z0-9_]*)(?:\]/?[A-Za-z]+)?")
_FIRST_WIDE_CHARACTER = "\u2e80"


def untag(incoming: Incoming) -> Incoming:
    """The same rows with plain words as their `text`, and the tokens as a column `tagged`."""
    texts, tagged = [], []
    for row, text in zip(incoming.rows["row"].to_pylist(), incoming.rows["text"].to_pylist(), strict=True):
        try:
            lines = [_tokens(line) for line in text.splitlines()]
        except ValueError as error:
            raise NmsqlError(
                f"{name_of(incoming)}, {incoming.unit} {row}: {str(error)[:40]!r} is not a word with a tag, "
                "such as 墙/n. If the text is not tagged, leave out --tagged."
            ) from None
        texts.append("\n".join(_spell([word for word, _ in line]) for line in lines))
        tagged.append("\n".join(" ".join(map("/".join, line)) for line in lines))
    rows = incoming.rows.drop_columns("text").append_column("text", pa.array(texts, pa.string()))
    return replace(incoming, rows=rows.append_column("tagged", pa.array(tagged, pa.string())))


def _tokens(line: str) -> list[tuple[str, str]]:
    tokens = []
    for token in line.split():
        word, slash, rest = token.rpartition("/")
        if "]" in word[1:] and (compound := _TAG.fullmatch(f"{word.rpartition('/')[2]}/{rest}")):
            word, rest = word.rpartition("/")[0], compound[1]
        if not slash or not (tag := _TAG.fullmatch(rest)):
            raise ValueError(token)
        if word:  # A tagged space leaves a bare tag.
            tokens.append((word.removeprefix("[") or word, tag[1]))
    return tokens


def _spell(words: list[str]) -> str:
    """Chinese is written without spaces, but two Latin words or two figures would run together."""
    pieces = words[:1]
    for word in words[1:]:
        last = pieces[-1][-1]
        follows_latin = last < _FIRST_WIDE_CHARACTER and (last.isalnum() or last in ".,;:!?)%")
        pieces.append(f" {word}" if follows_latin and word[0].isalnum() and word[0] < _FIRST_WIDE_CHARACTER else word)
    return "".join(pieces)
