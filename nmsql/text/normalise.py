"""One spelling for texts that read the same: simplified script, half width, no accents, nothing invisible."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache

HAN = "\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
has_han = re.compile(f"[{HAN}]").search

# Unicode normalisation of a whole text costs as much as segmenting it, so only the unusual characters get it.
_UNUSUAL = re.compile("[^\t-\r -~\u4e00-\u9fff。、《》]")
_COMMONEST = (("，", ","), ("“", '"'), ("”", '"'), ("（", "("), ("）", ")"), ("：", ":"), ("；", ";"))
_LOOK_ALIKES = str.maketrans("‘’ʼ「」『』“”−–‐‑﹣・•", '\'\'\'""""""-----··')
_ACCENTS_AND_SELECTORS = re.compile("[\u0300-\u036f\ufe00-\ufe0f]")
# Traditional script writes the particle 着 as 著, which is also a character of its own.
_TRADITIONAL_ZHE = re.compile("著(?<![显卓昭名巨专编论原土]著)(?![名作称])")


def normalise(text: str) -> str:
    if text.isascii() and text.isprintable():
        return " ".join(text.split()) if "  " in text else text.strip()
    if has_han(text):
        is_uncommon = _is_uncommon()
        if not is_uncommon(text):
            return text
        for mark, plain in _COMMONEST:
            text = text.replace(mark, plain)
        if not is_uncommon(text) or (not is_uncommon(text.replace(" ", "")) and text == " ".join(text.split())):
            return text
    text = " ".join(_UNUSUAL.sub(_fold_match, text).split())
    simple = _simplifier()(text) if has_han(text) else text
    return simple if simple == text else _TRADITIONAL_ZHE.sub("着", simple)


def origins(text: str) -> list[int]:
    """For each character of `normalise(text)`, the offset in `text` of the character that it comes from."""
    offsets: list[int] = []
    after_space = True
    for offset, original in enumerate(text):
        for character in _fold(original):
            if not (after_space and character.isspace()):
                offsets.append(offset)
            after_space = character.isspace()
    return offsets[:-1] if after_space else offsets


def _fold_match(match: re.Match[str]) -> str:
    return _fold(match[0])


@lru_cache(maxsize=8192)
def _fold(character: str) -> str:
    if character.isspace():
        return " "
    if unicodedata.category(character) in ("Cc", "Cf", "Cs"):
        return ""
    if "ROMAN NUMERAL" in unicodedata.name(character, ""):
        return f"{unicodedata.numeric(character, 0):.0f}"
    bare = _ACCENTS_AND_SELECTORS.sub("", unicodedata.normalize("NFKD", character))
    return unicodedata.normalize("NFC", bare).translate(_LOOK_ALIKES)


@cache
def _is_uncommon() -> Callable[[str], object]:
    """Finds a character that might need work. Most Chinese has only GB 2312's first level, which needs none."""
    cells = b"".join(bytes((row, cell)) for row in range(0xB0, 0xD8) for cell in range(0xA1, 0xFF))
    common = cells[:-10].decode("gb2312")
    settled = "".join(one for one, simple in zip(common, _simplifier()(common), strict=True) if one == simple)
    return re.compile(f"[^!-~。、《》·—{settled}]").search


@cache
def _simplifier() -> Callable[[str], str]:
    import opencc

    return opencc.OpenCC("t2s").convert
