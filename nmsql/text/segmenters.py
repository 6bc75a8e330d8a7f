"""Chinese word segmenters. Each cuts text into pieces that spell it, and gives a piece's part of speech."""

import re
import warnings
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from nmsql.text.tokens import TAGGED

# The tag of a dictionary word that came without one. No part-of-speech rule drops it.
USER_TAG = "user"


class Segmenter(Protocol):
    def cut(self, text: str) -> list[str]:
        """If a word's tag depends on its place, the piece is the word, `TAGGED` and that tag."""
        ...

    def tag(self, word: str, context: Callable[[], str]) -> str:
        """The tag of a piece that `cut(context())` returned."""
        ...


class Entry(NamedTuple):
    word: str
    frequency: int | None
    tag: str


def parse_dictionary(lines: Iterable[str]) -> list[Entry]:
    """Lines of `word [frequency] [tag]`, as jieba writes them."""
    matches = (re.fullmatch(r"(.+?)(?:[\s,]+([0-9]{1,9}))?(?:[\s,]+([a-z]+))?", line.strip()) for line in lines)
    return [Entry(m[1], int(m[2]) if m[2] else None, m[3] or USER_TAG) for m in matches if m]


class Rjieba:
    """jieba's Rust port. A word has one tag wherever it stands, so cutting need not tag."""

    def __init__(self, dictionary: Iterable[Entry] = ()) -> None:
        self._entries = list(dictionary)
        self._tags = {entry.word: entry.tag for entry in self._entries}

    @cached_property
    def _jieba(self) -> Any:
        import rjieba

        jieba = rjieba.Jieba() if self._entries else rjieba
        for entry in self._entries:
            jieba.add_word(*entry)
        return jieba

    def cut(self, text: str) -> list[str]:
        return self._jieba.cut(text)

    def tag(self, word: str, context: Callable[[], str]) -> str:
        if word in self._tags:
            return self._tags[word]
        alone = self._jieba.tag(word)
        # A word that is not in the dictionary may fall apart on its own, and needs its context.
        return alone[0][1] if len(alone) == 1 else dict(self._jieba.tag(_clauses(word, context()))).get(word, "x")

    def tags(self, words: list[str]) -> dict[str, str]:
        """The tags of those of the words that need no context."""
        tags = dict(self._jieba.tag("\n".join(words)))
        return {word: self._tags.get(word) or tags[word] for word in words if word in tags}


def _clauses(word: str, text: str) -> str:
    """The clauses that have the word. jieba cuts each by itself, so the rest of a long text can be spared."""
    return "，".join(clause for clause in text.replace("。", "，").split("，") if word in clause)


class Jieba:
    """The original, in Python: a hundred times slower, and its tagger reads the context."""

    def __init__(self, dictionary: Iterable[Entry] = ()) -> None:
        self._entries = list(dictionary)

    @cached_property
    def _tagger(self) -> Any:
        import logging

        with warnings.catch_warnings(action="ignore"):
            import jieba.posseg

        jieba.setLogLevel(logging.ERROR)
        tokenizer = jieba.Tokenizer()
        # Built here, since jieba would otherwise load whatever cache it finds in the shared temporary folder.
        tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(tokenizer.get_dict_file())
        tokenizer.initialized = True
        for entry in self._entries:
            tokenizer.add_word(*entry)
        return jieba.posseg.POSTokenizer(tokenizer)

    @cached_property
    def _unknown_run(self) -> re.Pattern[str]:
        """Its model takes milliseconds over each character that it does not know, so runs of them go without it."""
        with warnings.catch_warnings(action="ignore"):
            from jieba.posseg import char_state_tab_P

        known = "".join(char_state_tab_P)
        return re.compile(f"((?:(?![{known}])[一-鿕]){{8,}})")

    def cut(self, text: str) -> list[str]:
        pieces = enumerate(self._unknown_run.split(text))
        pairs = (pair for number, piece in pieces for pair in self._tagger.cut(piece, HMM=number % 2 == 0))
        return [word if word.isspace() else word + TAGGED + tag for word, tag in pairs]

    def tag(self, word: str, context: Callable[[], str]) -> str:
        return next(iter(self._tagger.cut(word))).flag
