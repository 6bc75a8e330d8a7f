"""The default profile's reading of a sentence: its terms in order, each of a kind that the score can reason about."""

import re
from functools import cache

from nmsql.text import figures, tokens
from nmsql.text.credits import blank_chinese, blank_english
from nmsql.text.lexicon import lexicon
from nmsql.text.normalise import has_han, normalise, origins
from nmsql.text.recipe import Analyser
from nmsql.text.segmenters import USER_TAG, Segmenter
from nmsql.text.tokens import BREAK, TAGGED

_NAME_TAGS = ("nr", "ns", "nt", "nz")
_NEGATING_PREFIXES = "不未没无"
_MONTH = re.compile(rf"(?=[jfmasond])(?:\b{figures.MONTH.lower()}(?<!may)|may(?= \d))")


@cache
def _english_token() -> re.Pattern[str]:
    phrase = (
        r"(?:[Uu]nited (?:[Ss]tates|[Kk]ingdom|[Nn]ations)|[Nn]o longer|[Aa]s of|(?:decline[ds]|yet) to|rule[ds] out)\b"
    )
    word = r"(?:[A-Za-z]\.){2,6}|(?:\b(?i:re|co|pre|e|non|anti|cease)-)?[^\W\d_]++(?:'[a-z]{1,2}\b)?"
    # The first two branches take most words without trying them as the start of a figure or a phrase.
    lower = rf"(?!half|united|no l|as of|declin|yet t|rule)[a-z]++(?<!ty)(?= (?!{figures.ENGLISH_SEQUEL})|,|\.$)"
    title = rf"(?!Half|United|No l|As of|{figures.MONTH})[A-Z][a-z]++(?<!ty)(?= (?!{figures.ENGLISH_SEQUEL})|,|\.$)"
    return re.compile(rf"[ ,]?+({lower}|{title}|(?![ .]\D)(?:{figures.ENGLISH_FIGURE}|{phrase}|{word}|[$£€¥]))")


@cache
def _kept_whole() -> re.Pattern[str]:
    """Figures and Latin words, which a Chinese segmenter would cut up or glue to their neighbours."""
    latin = r"(?<=I)[级类期]|(?<=A)[股级型类组区]|(?<=[A-Za-z])[A-Za-z]*+(?:'[a-z]{1,2}\b)?"
    return re.compile(rf"([{figures.CHINESE_FIGURE_STARTS}A-Za-z](?:{latin}|{figures.CHINESE_FIGURE}))")


class DefaultAnalyser(Analyser):
    LIBRARIES = ("opencc", "PyStemmer")

    def __init__(self, segmenter: Segmenter) -> None:
        self._segmenter = segmenter

    def normalise(self, text: str) -> str:
        return normalise(text)

    def cut(self, normalised: list[str]) -> list[str]:
        chinese = self._cut_chinese
        cutters = [_cut_english if text.isascii() or not has_han(text) else chinese for text in normalised]
        return tokens.by_kind(normalised, cutters)

    def _cut_chinese(self, texts: list[str]) -> list[str]:
        pieces = _kept_whole().split("\n".join(map(blank_chinese, texts)))
        # Normalised text has no tabs, so they can hold the places of what the segmenter is not to see.
        pieces[::2] = BREAK.join(self._segmenter.cut("\t".join(pieces[::2]))).split("\t")
        return BREAK.join(pieces).split("\n")

    def describe(self, token: str, context: str) -> tuple[str, str, str]:
        """The token's word, its kind and its term, which is empty if the token says nothing."""
        word, _, tag = token.partition(TAGGED)
        kind, term = figures.read(word) or (self._chinese(word, tag, context) if has_han(word) else _english(word))
        return word, kind, "" if kind == "none" else term

    def spans(self, text: str) -> list[tuple[int, int, str]]:
        normalised, offsets = normalise(text), origins(text)
        searched = blank_chinese(normalised) if has_han(normalised) else _calm(blank_english(normalised))
        found, stop = [], 0
        for token in tokens.split(*self.cut([normalised])):
            word, _, term = self.describe(token, normalised)
            start = searched.find(word, stop)
            if start < 0:
                continue
            stop = start + len(word)
            if term:
                found.append((offsets[start], offsets[stop - 1] + 1, term))
        return found

    def _chinese(self, word: str, tag: str, context: str) -> tuple[str, str]:
        term, kind = lexicon("zh").look_up(word)
        tag = tag or self._segmenter.tag(word, lambda: _kept_whole().sub("\t", blank_chinese(context)))
        if tag == USER_TAG:
            return "name", word
        if kind:
            return kind, "not" if kind == "negation" else term
        if word[0] in _NEGATING_PREFIXES and len(word) < 4:
            return "denial", term
        if len(word) > 3 and word.endswith(("公司", "集团")):
            return "name", word[:-2]
        if not tag.startswith(_NAME_TAGS):
            return "word", term
        return "name", term[:-1] if len(term) > 2 and term[-1] in "省市县" else term


def _cut_english(texts: list[str]) -> list[str]:
    find = _english_token().findall
    return [BREAK.join(find(_calm(blank_english(text)))) for text in texts]


def _calm(text: str) -> str:
    """A headline in capitals, with the cases that the patterns expect."""
    return _MONTH.sub(_title, text.lower()) if text.isupper() else text


def _title(month: re.Match[str]) -> str:
    return month[0].title()


def _english(token: str) -> tuple[str, str]:
    word = token.lower()
    if not word.isalpha():
        word = re.sub("[ .-]", "", word)
    if word.endswith("n't"):
        return "negation", "not"
    word = word.partition("'")[0]
    if not word.isalpha() and word not in ("$", "£", "€", "¥"):
        return "none", ""
    term, kind = lexicon("en").look_up(word)
    if kind == "none" and token in ("WHO", "IT", "D", "M", "S", "T"):
        kind = "name"
    return kind or ("word" if token.islower() else "name"), "not" if kind == "negation" else term
