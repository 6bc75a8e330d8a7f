"""A stop list from a corpus: its frequent and evenly spread words, less those that can be the news."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

import rjieba

from nmsql.errors import NmsqlError
from nmsql.resources import sql
from nmsql.stopwords.model import CHINESE, sample
from nmsql.store.connection import Connection
from nmsql.table import Table
from nmsql.text import figures
from nmsql.text.lexicon import lexicon
from nmsql.text.normalise import HAN, normalise

# Which documents speak for each language.
LANGUAGES = {"zh": CHINESE, "en": r"^\P{Han}*[A-Za-z]\P{Han}*$"}
# A subject's evenness is seldom under 0.5, so only a high power of it outweighs the subject's frequency.
RANKING = {"passage": 200, "fewest": 10, "power": 12}

_is_chinese = re.compile(f"[{HAN}]+").fullmatch
_english_words = re.compile(r"(?<![\w'’])[A-Za-z]+(?![\w'’])").findall
# Besides what the lexicon knows: characters that negate, count or point, and English words that measure or bound.
_has_telling_character = re.compile("[不没未无非否别勿莫零〇一二两三四五六七八九十百千万亿半高低升降涨跌增减]").search
_is_quantity = re.compile(
    "(hundred|thousand|[mb]illion|trillion|[mb]ln|[mb]n|dozen|pct|percent|half|third|quarter)s?"
    "|zero|once|twice|over|under|before|after"
).fullmatch
# jieba's tags for nouns of every kind, names among them, and for abbreviations.
_NOUN_TAGS = ("n", "vn", "j")


def build_list(connection: Connection, size: int, language: str | None = None) -> Table:
    """Up to `size` stop words for each language that the documents have, or for one."""
    if language not in (None, *LANGUAGES):
        raise NmsqlError(f"--language is {' or '.join(LANGUAGES)}, not {language!r}.")
    if size < 1:
        raise NmsqlError("--size is the number of words to list, at least 1.")
    rows = []
    for name in [language] if language else LANGUAGES:
        texts = sample(connection, LANGUAGES[name])
        rows += [(name, *row) for row in islice(_ranked(connection, texts, name), size)]
    if not rows:
        raise NmsqlError("The database has too little text to show which words are stop words. Ingest more first.")
    return Table(("language", "word", "occurrences", "frequency", "evenness", "score"), rows)


def _ranked(connection: Connection, texts: Sequence[str], language: str) -> Iterator[tuple]:
    written = _words(texts, language)
    if not written:
        return
    spellings = Counter(written)
    for row in connection.execute(sql("stopwords/spread"), {"words": " ".join(written).lower(), **RANKING}).fetchall():
        word, occurrences = row[:2]
        if not _is_protected(word, language, spellings[word] / occurrences):
            yield row


def _words(texts: Sequence[str], language: str) -> list[str]:
    if language == "en":
        return [word for text in texts for word in _english_words(text)]
    return [word for text in texts for word in rjieba.cut(text) if _is_chinese(word)]


def _is_protected(word: str, language: str, lower_case_share: float) -> bool:
    """Whether the word is a negation, a figure, a name, a Chinese noun, or another kind on which a story can turn."""
    word = normalise(word)
    kind = lexicon(language).look_up(word)[1]
    says_little = kind in ("none", "particle", "light")
    if kind and not says_little:
        return True
    if language == "en":
        return lower_case_share < 0.5 or bool(_is_quantity(word) or figures.read(word))
    is_noun = any(tag.startswith(_NOUN_TAGS) for _, tag in rjieba.tag(word))
    return bool(_has_telling_character(word)) or (is_noun and not says_little)
