"""The SGML and judgement files of TREC: its Novelty Track, and the AP and WSJ stories known as APWSJ."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from nmsql.errors import NmsqlError

_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_ATTRIBUTE = re.compile(r"""\b(docid|num)\s*=\s*["']?([^\s"']+)""", re.IGNORECASE)


@dataclass(frozen=True)
class Item:
    """A sentence, whose id is `DOCUMENT:N`, or a document."""

    id: str
    text: str
    title: str | None = None
    time: datetime | None = None


def sentences(text: str, name: str) -> Iterator[Item]:
    """Each `<s docid="XIE19981018.0008" num="7">`."""
    for attributes, content in _elements(text, "s", name):
        given = {key.lower(): value for key, value in _ATTRIBUTE.findall(attributes)}
        if "docid" not in given or not re.fullmatch("[0-9]{1,9}", given.get("num", "")):
            raise NmsqlError(f'{name}: <s{attributes[:60]}> is not like <s docid="XIE19981018.0008" num="7">.')
        yield Item(f"{given['docid']}:{int(given['num'])}", " ".join(_plain(content).split()))


def documents(text: str, name: str) -> Iterator[Item]:
    """Each `<DOC>`, dated by its number if that is like AP880212-0001."""
    for count, (_, content) in enumerate(_elements(text, "DOC", name), 1):
        numbers, titles, bodies = (
            [_plain(part) for _, part in _elements(content, tag, name)] for tag in ("DOCNO", "HEAD|HL", "TEXT")
        )
        if not numbers or not numbers[0]:
            raise NmsqlError(f"{name}: its <DOC> number {count} has no <DOCNO>.")
        # The lines are wrapped, and a paragraph starts with an indent or after an empty line.
        paragraphs = (" ".join(part.split()) for body in bodies for part in re.split(r"\n\s", body))
        title = " ".join(titles[0].split()) if titles else None
        yield Item(numbers[0], "\n".join(filter(None, paragraphs)), title, _date(numbers[0]))


def topics(text: str, name: str) -> Iterator[tuple[str, str]]:
    """Each `<top>` as its number and its title and description. A narrative also says what is not relevant."""
    for count, (_, content) in enumerate(_elements(text, "top", name), 1):
        fields = {
            tag.lower(): " ".join(re.sub(r"(?i)^\s*(Number|Topic|Description)\s*:", "", _plain(value)).split())
            for tag, value in re.findall(r"<(\w+)>([^<]*)", content)
        }
        if not fields.get("num"):
            raise NmsqlError(f"{name}: its <top> number {count} has no <num>.")
        yield topic_name(fields["num"]), f"{fields.get('title', '')}\n{fields.get('desc', '')}".strip()


def judged_sentences(text: str, name: str) -> Iterator[tuple[str, str]]:
    """The topic and id in each line such as `N51 XIE19981018.0008:7`."""
    for line in _lines(text, name, r"(\S+) (\S+):([0-9]{1,9})", "N51 XIE19981018.0008:7"):
        yield topic_name(line[1]), f"{line[2]}:{int(line[3])}"


def relevant_documents(text: str, name: str) -> Iterator[tuple[str, str]]:
    """The topic and id in each line such as `101 0 AP880212-0001 1`, unless it ends in 0."""
    for line in _lines(text, name, r"(\S+) \S+ (\S+) (-?[0-9]{1,9})", "101 0 AP880212-0001 1"):
        if int(line[3]) > 0:
            yield topic_name(line[1]), line[2]


def redundant_documents(text: str, name: str, somewhat: bool) -> Iterator[tuple[str, str]]:
    """The topic and id in each line `q101 DOC EARLIER...`; if `somewhat`, also in each `q101 DOC ? EARLIER...`."""
    for line in _lines(text, name, r"(\S+) ([^\s?]++) ?(\S.*)", "q101 AP880214-0002 AP880212-0001"):
        if somewhat or not line[3].startswith("?"):
            yield topic_name(line[1]), line[2]


def topic_name(spelling: str) -> str:
    """One name for 101, q101 and Q101, and one for n51 and N51."""
    number = re.fullmatch(r"[qQ]?([0-9]{1,9})", spelling)
    return f"Q{int(number[1])}" if number else spelling.upper()


def _elements(text: str, tag: str, name: str) -> Iterator[tuple[str, str]]:
    """The attributes and content of each element. This is SGML with bare `&` and `<`, which XML parsers refuse."""
    opened = None
    for mark in re.finditer(rf"<(/?)(?:{tag})(\s[^<>]*)?>", text, re.IGNORECASE):
        if opened and not mark[1]:
            break
        if opened:
            yield opened[2] or "", text[opened.end() : mark.start()]
        opened = None if mark[1] else mark
    if opened:
        raise NmsqlError(
            f"{name}: {' '.join(text[opened.start() :][:70].split())!r} is never closed. Is the file whole?"
        )


def _plain(content: str) -> str:
    # Python refuses to read a number of thousands of digits, and no character has more than seven.
    text = re.sub(r"&#[0-9]{8,};?", "", _TAG.sub(" ", content))
    return html.unescape(text).strip()


def _date(number: str) -> datetime | None:
    found = re.fullmatch(r"(?:AP|WSJ)([0-9]{6})-[0-9]+", number)
    try:
        return datetime.strptime(found[1], "%y%m%d") if found else None
    except ValueError:
        return None


def _lines(text: str, name: str, pattern: str, example: str) -> Iterator[re.Match[str]]:
    for number, line in enumerate(text.splitlines(), 1):
        if line.strip() and not line.startswith("#"):
            if not (found := re.fullmatch(pattern, " ".join(line.split()))):
                raise NmsqlError(f"{name}, line {number}: {line[:60]!r} is not a judgement such as {example!r}.")
            yield found
