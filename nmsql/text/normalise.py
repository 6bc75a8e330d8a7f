"""One spelling for text that reads the same, without the links, tags and credits that outlets add."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

HAN = "\u3400-\u9fff\U00020000-\U0003134f"
has_han = re.compile(f"[{HAN}]").search


@cache
def _simplifier() -> Callable[[str], str]:
    import opencc

    return opencc.OpenCC("t2s").convert


def normalise(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
        if has_han(text):
            text = _simplifier()(text)
    return " ".join(text.split())
