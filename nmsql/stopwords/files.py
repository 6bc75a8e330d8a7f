"""Gold segmentations and stop lists, read as people save them."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

from nmsql.errors import NmsqlError
from nmsql.read import read_text
from nmsql.text.normalise import HAN

File = str | os.PathLike[str]
Lists = File | Iterable[File] | Mapping[str, Iterable[str]]

GOLD_CHARACTERS = 5_000_000
# The rows that every evaluation has besides its lists.
NONE, JIEBA = "none", "jieba"

# The People's Daily corpus also brackets compounds, `[中国/ns 政府/n]nt`, and numbers its lines.
_tagged = re.compile(r"(?:\[(?=.+[/_]))?(.+)[/_][A-Za-z][A-Za-z0-9-]*(?:\]/?[A-Za-z]+)?").fullmatch
_is_line_number = re.compile(r"\d{8}-\d\d-\d{3}-\d{3}").fullmatch
_han = re.compile(f"[{HAN}]").findall


def read_gold(path: File, encoding: str | None = None) -> dict[int, list[str]]:
    """The words of each line that has any, by its number from 1."""
    lines = [line.split() for line in text_of(path, encoding).splitlines()]
    if sum(len(word) for line in lines for word in line) > GOLD_CHARACTERS:
        raise NmsqlError(f"{path} has over {GOLD_CHARACTERS:,} characters. Evaluate on a part of it.")
    if 2 * sum(bool(_tagged(word)) for line in lines for word in line) > sum(map(len, lines)):
        lines = [_untagged(line) for line in lines]
    sizes = [size for line in lines for word in line if (size := len(_han(word)))]
    if not sizes:
        raise NmsqlError(f"{path} has no Chinese text. If it should, name its encoding with --encoding.")
    # Chinese words average under two characters in every standard.
    if sum(sizes) > 4 * len(sizes):
        raise NmsqlError(
            f"{path} is not segmented: a gold file has white space between its words. Give plain text with --raw."
        )
    if max(map(len, lines)) == 1:
        raise NmsqlError(f"{path} has one word to a line, as a stop list does. A gold file has a sentence to a line.")
    return {number: line for number, line in enumerate(lines, 1) if line}


def _untagged(line: list[str]) -> list[str]:
    words = [match[1] if (match := _tagged(word)) else word for word in line]
    return words[1:] if words and _is_line_number(words[0]) else words


def read_list(path: File, encoding: str | None = None) -> list[str]:
    """The entries of a stop list, which white space or commas separate. A line that opens with # is a comment."""
    lines = [line for line in text_of(path, encoding).splitlines() if not line.lstrip().startswith("#")]
    return re.findall(r"""[^\s,，、;；"'\[\]]+""", "\n".join(lines))


def read_lists(lists: Lists, encoding: str | None = None) -> dict[str, list[str]]:
    """Each list by its file's stem, or by its path where the stem is taken."""
    if isinstance(lists, Mapping):
        if taken := {NONE, JIEBA} & set(lists):
            raise NmsqlError(f"A list cannot be named {taken.pop()!r}: the evaluation has its own row of that name.")
        return {name: list(words) for name, words in lists.items()}
    paths = list({path.resolve(): path for path in as_paths(lists)}.values())
    stems = Counter([NONE, JIEBA, *(path.stem for path in paths)])
    return {path.stem if stems[path.stem] == 1 else _long_name(path): read_list(path, encoding) for path in paths}


def as_paths(files: File | Iterable[File]) -> list[Path]:
    return [Path(files)] if isinstance(files, str | os.PathLike) else [Path(file) for file in files]


def _long_name(path: Path) -> str:
    return f"./{path}" if str(path) == path.stem else str(path)


def text_of(path: File, encoding: str | None) -> str:
    """One command reads files from many sources, so `encoding` is for those that are not UTF-8."""
    try:
        text = read_text(Path(path), encoding and "utf-8")
    except NmsqlError:
        text = read_text(Path(path), encoding)
    # Files joined end to end keep their byte-order marks.
    return text.replace("\ufeff", "")
