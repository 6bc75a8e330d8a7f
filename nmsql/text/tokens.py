"""A text's tokens as one string. Many texts are cut in one call and numbered by Arrow, with no work for each token."""

from collections.abc import Callable, Sequence

# Stands between tokens. No stored text has it, so a text that opens with it is tokens already.
BREAK = "\0"
# Stands between a word and its tag, in a token whose tag does not follow from its spelling.
TAGGED = "\x1e"
# Opens a token that is the user's own `word/tag`. Being white space, it opens no other word.
GIVEN = "\x1d"

Cutter = Callable[[list[str]], list[str]]


def split(tokens: str) -> list[str]:
    return list(filter(None, tokens.split(BREAK)))


def by_kind(texts: list[str], cutters: Sequence[Cutter]) -> list[str]:
    """Each text's tokens, from its own cutter, which is called once for all its texts."""
    if cutters and cutters.count(cutters[0]) == len(cutters):
        return cutters[0](texts)
    pairs = list(zip(texts, cutters, strict=True))
    results = {cutter: iter(cutter([text for text, own in pairs if own is cutter])) for cutter in set(cutters)}
    return [next(results[cutter]) for cutter in cutters]


def as_lines(texts: list[str]) -> str:
    """The texts, one to a line. Every cutter takes a line break as a token, and any other white space likewise."""
    lines = "\n".join(texts)
    if lines.count("\n") >= len(texts):
        lines = "\n".join([text.replace("\n", " ") for text in texts])
    return lines.replace("\r", " ")
