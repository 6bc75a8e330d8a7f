"""Full-text search in both languages: what goes into the index, and how a reader's words are looked up in it.

SQLite's tokenisers take a run of Chinese for one word. So each character is indexed as a token, and a word is
sought as a phrase of its characters. English is stemmed by SQLite's Porter tokeniser.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from nmsql.text.normalise import HAN, normalise

_UNSPACED = f"{HAN}\u3040-\u30ff"
_CLAUSE_MARKS = "，。、；：！？"
# A token that no reader types, so that a word is not found across two clauses.
_BREAK = "\ue000"
_TOKEN = re.compile(rf"[{_UNSPACED}{_CLAUSE_MARKS}]|[^\W_{_UNSPACED}]+")
MOST_TOKENS = 64


class _Folding(dict[int, str]):
    """Each character as it is indexed. Script and width are folded, so 台风 finds 颱風."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        plain = " " if character.isspace() else normalise(character)
        if character in _CLAUSE_MARKS:
            plain = f" {_BREAK} "
        elif re.match(f"[{_UNSPACED}]", plain):
            plain = f" {plain} "
        self[code] = plain
        return plain


_folding = _Folding()


def indexed(text: str) -> str:
    return text.translate(_folding)


def expression(query: str | None) -> str:
    """An FTS5 query for items that hold every word and quoted phrase. No other character is an operator."""
    return " ".join(f'"{" ".join(tokens)}"' for tokens in _phrases(str(query or ""))) or '""'


def hits(text: str, query: str, reach: int) -> Iterator[tuple[int, int]]:
    """Where the query's words stand in a text, in order of their ends, up to `reach` characters past the first."""
    wanted = [list(map(_key, tokens)) for tokens in _phrases(query)]
    starts: list[int] = []
    keys: list[str] = []
    end = len(text)
    for token in _TOKEN.finditer(text):
        if token.start() > end:
            return
        starts.append(token.start())
        keys.append(_key(token[0]))
        for phrase in wanted:
            if keys[-1] == phrase[-1] and keys[-len(phrase) :] == phrase:
                end = min(end, token.end() + reach)
                yield starts[-len(phrase)], token.end()


def _phrases(query: str) -> list[list[str]]:
    phrases, room = [], MOST_TOKENS
    for quoted, word in re.findall(rf'"([^"]*)"|([^\s"{_CLAUSE_MARKS}]+)', re.sub("[“”]", '"', query)):
        if tokens := re.findall(rf"[^\W_]+|{_BREAK}", indexed(quoted or word))[:room]:
            phrases.append(tokens)
            room -= len(tokens)
    return phrases


@lru_cache(maxsize=50_000)
def _key(token: str) -> str:
    import Stemmer

    plain = indexed(token).strip().lower()
    return Stemmer.Stemmer("porter").stemWord(plain) if plain.isascii() and len(plain) > 2 else plain
