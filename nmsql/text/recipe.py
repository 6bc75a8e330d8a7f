"""A recipe says how text becomes words. Runs with the same recipe share one stored segmentation."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any, Protocol

from nmsql.settings import Settings
from nmsql.text.segmenters import Jieba, Rjieba, Segmenter, parse_dictionary

# Raised whenever a change to this package cuts some text differently, so that databases are segmented afresh.
REVISION = 1


class Analyser(Protocol):
    def normalise(self, text: str) -> str:
        """Texts with equal results are identical."""
        ...

    def cut(self, normalised: list[str]) -> list[str]:
        """Each text's tokens in order, as `nmsql.text.tokens` joins them."""
        ...

    def describe(self, token: str, context: str) -> tuple[str, str, str]:
        """A token's word, tag and term. An empty term drops it."""
        ...

    def describe_all(self, tokens: list[str], contexts: list[str]) -> Iterable[tuple[str, str, str]]:
        return map(self.describe, tokens, contexts)

    def spans(self, text: str) -> list[tuple[int, int, str]]:
        """Where each term stands in the original text."""
        ...


@dataclass(frozen=True)
class Recipe:
    is_paper: bool
    by_sentence: bool
    segmenter: str = "rjieba"
    dictionary: tuple[str, ...] = ()
    # The boundary segmenter's statistics and stop list.
    model: bytes = field(default=b"", repr=False)

    @classmethod
    def of(cls, settings: Settings, model: bytes = b"") -> "Recipe":
        by_sentence = settings.level == "sentence" or not settings.is_paper
        return cls(settings.is_paper, by_sentence, settings.segmenter, settings.dictionary, model)

    def name(self) -> str:
        extras = "\n".join(self.dictionary).encode() + self.model
        digest = [hashlib.sha256(extras).hexdigest()[:16]] if extras else []
        kind = ["paper" if self.is_paper else "default", "sentences" if self.by_sentence else "documents"]
        return " ".join([*kind, self.segmenter, *digest])


@cache
def libraries(is_paper: bool, segmenter: str) -> str:
    """The versions of everything that decides which words a text has."""
    from importlib.metadata import version

    identity: dict[str, Any] = {"nmsql": REVISION}
    names = ["rjieba" if segmenter == "boundary" else segmenter]
    if is_paper:
        names.append("nltk")
    else:
        from nmsql.text import lexicon
        from nmsql.text.default import DefaultAnalyser

        names += DefaultAnalyser.LIBRARIES
        identity["lexicon"] = lexicon.digest()
    return json.dumps(identity | {name: version(name) for name in names})


@lru_cache(maxsize=8)
def analyser(recipe: Recipe) -> Analyser:
    if recipe.is_paper:
        from nmsql.text.paper import PaperAnalyser

        return PaperAnalyser(_segmenter(recipe, recipe.dictionary))
    from nmsql.text.default import DefaultAnalyser
    from nmsql.text.normalise import normalise

    # The segmenter sees normalised text, so it has to know the user's words in that form.
    return DefaultAnalyser(_segmenter(recipe, tuple(map(normalise, recipe.dictionary))))


def _segmenter(recipe: Recipe, dictionary: tuple[str, ...]) -> Segmenter:
    if recipe.segmenter == "boundary":
        from nmsql.text.boundary import BoundarySegmenter

        return BoundarySegmenter(recipe.model)
    return (Jieba if recipe.segmenter == "jieba" else Rjieba)(parse_dictionary(dictionary))
