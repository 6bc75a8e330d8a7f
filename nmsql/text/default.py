"""The default profile's reading of a sentence: its terms in order, each of a kind that the score can reason about."""

import re
from functools import cache

from nmsql.text import figures
from nmsql.text.credits import blank_chinese, blank_english
from nmsql.text.lexicon import lexicon
from nmsql.text.normalise import has_han, normalise, origins
from nmsql.text.segmenters import USER_TAG, Segmenter

_NAME_TAGS = ("nr", "ns", "nt", "nz")
_NEGATING_PREFIXES = "不未没无"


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


class DefaultAnalyser:
    LIBRARIES = ("opencc", "PyStemmer")

    def __init__(self, segmenter: Segmenter) -> None:
        self._segmenter = segmenter

    def normalise(self, text: str) -> str:
        return normalise(text)

    def cut(self, normalised: str) -> list[str]:
        if normalised.isascii() or not has_han(normalised):
            return _english_token().findall(_calm(blank_english(normalised)))
        pieces = _kept_whole().split(blank_chinese(normalised))
        cut = self._segmenter.cut
        tokens = cut(pieces[0])
        for at in range(1, len(pieces), 2):
            tokens.append(pieces[at])
            tokens += cut(pieces[at + 1])
        return tokens

    def describe(self, token: str, context: str) -> tuple[str, str, str]:
        """The token, its kind and its term, which is empty if the token says nothing."""
        kind, term = figures.read(token) or (self._chinese(token, context) if has_han(token) else _english(token))
        return token, kind, "" if kind == "none" else term

    def spans(self, text: str) -> list[tuple[int, int, str]]:
        normalised, offsets = normalise(text), origins(text)
        searched = blank_chinese(normalised) if has_han(normalised) else _calm(blank_english(normalised))
        found, stop = [], 0
        for token in self.cut(normalised):
            start = searched.find(token, stop)
            if start < 0:
                continue
            stop = start + len(token)
            if term := self.describe(token, normalised)[2]:
                found.append((offsets[start], offsets[stop - 1] + 1, term))
        return found

    def _chinese(self, word: str, context: str) -> tuple[str, str]:
        term, kind = lexicon("zh").look_up(word)
        tag = self._segmenter.tag(word, context)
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


def _calm(text: str) -> str:
    """A headline in capitals, with the cases that the patterns expect."""
    return re.sub(f"(?i)\\b{figures.MONTH}(?<!may)|may(?= \\d)", _title, text.lower()) if text.isupper() else text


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
