"""Where the sentences of a Chinese, English or mixed text begin and end."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nmsql.resources import data_lines

_MARKS = "。！？｡!?.\n\r\u2028\u2029"
# What Python strips, as Arrow's regular expressions spell it.
_SPACE = r"[\pZ\t-\r\x1c-\x1f\x85]"
_CLOSERS = "\"'”’)\\]）」』》】"
# One leading character class lets the regex engine skip straight to the candidates.
_BREAK = re.compile(
    rf"[{_MARKS}](?!(?<=\d\.)\d)"
    rf"(?:(?<=[。！？｡!?.])[。！？｡!?.]*+(?:[”’)\]）」』》】]|[\"'](?![^\s{_CLOSERS}]))*+|\s*+)"
)
_WORD_BEFORE = re.compile(r"[A-Za-z][A-Za-z.]*$")
_WORD_AFTER = re.compile(r"\s*+[\"'“‘(\[<]*+(\w[A-Za-z]{0,20}\.?)?")
# Paragraphs that lost their markup and met without a space.
_GLUED = re.compile(r"(?<=[ a-z][a-z]{3})\.[\"”]?[A-Z][a-z]{0,20}[ ,]")
_RUNS_ON = re.compile(r"(?:[,，、]|\b(?:a|an|and|at|by|for|from|in|of|on|or|the|to|with))$")
_WRAPPED = re.compile(r"\n(?<=[a-z,]\n)[ \t]*[a-z]|\n(?<=[a-z,][ \r]\n)[ \t]*[a-z]")
_TITLES = frozenset(data_lines("lexicon/titles.txt"))
_ABBREVIATIONS = frozenset(data_lines("lexicon/abbreviations.txt"))
_OPENERS = frozenset(data_lines("lexicon/openers.txt"))
# The usual end: a word that is no abbreviation, and then a capital.
_PLAIN_END = re.compile(
    "".join(f"(?<!(?i:{word}))" for word in sorted(_TITLES | _ABBREVIATIONS) if len(word) > 4)
    + r"(?<=[a-z]{5}| said)\.\s+[A-Z]"
)
# Text is wrapped at 60 to 80 columns, so a line much shorter or longer was ended by its writer.
_WRAPPED_WIDTHS = range(45, 101)
# Text without punctuation is cut at this length, as comparing two sentences word by word is quadratic.
LONGEST = 2000
_FIRST_HAN = "\u2e80"


def is_plainly_one(texts: pa.ChunkedArray) -> np.ndarray:
    """Which texts are one sentence as they stand, as most headlines are. This is far quicker than `split`."""
    may_split = pc.match_substring_regex(texts, rf"(?s)[{_MARKS}].|^{_SPACE}|{_SPACE}$").to_numpy()
    return ~may_split & (pc.utf8_length(texts).to_numpy() <= LONGEST)


def split(text: str) -> list[tuple[int, int]]:
    """The start and stop of each sentence, without the white space around it."""
    size = len(text)
    spans: list[tuple[int, int]] = []
    start = 0
    wrapped = "\n" in text and _WRAPPED.search(text) is not None
    for mark in _BREAK.finditer(text):
        stop = mark.end()
        if stop < size and _ends_sentence(text, mark, wrapped):
            _add(spans, text, start, stop)
            start = stop
    _add(spans, text, start, size)
    return spans


def _add(spans: list[tuple[int, int]], text: str, start: int, stop: int) -> None:
    while stop - start > LONGEST:
        pause = max(text.rfind(mark, start + LONGEST // 2, start + LONGEST) for mark in " ，；")
        end = pause + 1 if pause > 0 else start + LONGEST
        _add(spans, text, start, end)
        start = end
    piece = text[start:stop].lstrip()
    if piece:
        start = stop - len(piece)
        spans.append((start, start + len(piece.rstrip())))


def _ends_sentence(text: str, mark: re.Match[str], wrapped: bool) -> bool:
    at, stop = mark.span()
    sign = text[at]
    if sign in "。｡":
        return True
    if sign.isspace():
        return _ends_line(text, mark, wrapped)
    following = text[stop]
    if sign in "！？" or (sign != "." and following >= _FIRST_HAN):
        # A quoted cry or a title, as in 《你好！》上映, is part of the sentence around it.
        return text[stop - 1] not in "”’」』》】）)" and following not in "，,、；;"
    if following >= _FIRST_HAN:
        return stop == at + 1 and text[at - 1 : at] >= _FIRST_HAN
    if not following.isspace():
        return _GLUED.match(text, at) is not None
    return _ends_english(text, at, stop)


def _ends_english(text: str, at: int, stop: int) -> bool:
    if _PLAIN_END.match(text, at):
        return True
    after = _WORD_AFTER.match(text, stop)
    following = (after and after[1]) or ""
    if following[:1].islower() and following.islower():
        return False
    if text[at] != ".":
        return True
    before = _WORD_BEFORE.search(text, max(at - 12, 0), at)
    if before is None:
        # The number of an entry in a list stays with the entry.
        return not text[max(at - 3, 0) : at].rpartition("\n")[2].isdigit() or (at > 2 and "\n" not in text[at - 3 : at])
    word = before[0].lower()
    if word in _TITLES:
        return False
    if word == "no":
        return not following[:1].isdigit()
    if len(word) == 1 or word in _ABBREVIATIONS or word[-2] == ".":
        return following.lower() in _OPENERS
    return True


def _ends_line(text: str, mark: re.Match[str], wrapped: bool) -> bool:
    at, stop = mark.span()
    if not wrapped and text[at - 1 : at] == ".":
        return True
    gap = mark[0].removeprefix("\r")
    if "\n" in gap[1:] or "\r" in gap[1:] or "\u2029" in gap:
        return True
    line = text[max(at - _WRAPPED_WIDTHS.stop, 0) : at].rpartition("\n")[2].rstrip()
    if _RUNS_ON.search(line, max(len(line) - 6, 0)):
        return False
    if not wrapped:
        return True
    if text[stop].islower():
        return len(line) < _WRAPPED_WIDTHS.start // 2
    # A full stop at the end of a wrapped line has been judged already, as any other.
    return len(line) not in _WRAPPED_WIDTHS
