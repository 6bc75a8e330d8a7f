"""NLTK's Porter stemmer, without the rest of NLTK."""

import importlib.util
import sys
from collections.abc import Callable
from functools import cache

# Every suffix in Porter's rules ends in one of these. NLTK takes as long over a word that it leaves alone as any other.
_ENDINGS = (*"eilsy", "ant", "ator", "ed", "ent", "er", "ic", "ing", "ion", "ism", "ou")


@cache
def stemmer() -> Callable[[str], str]:
    """`import nltk` loads the whole toolkit, and SciPy if it is there, which takes longer than stemming a corpus.

    So the stemmer's module is imported under empty stand-ins for its two packages, which are then withdrawn.
    """
    packages = () if "nltk" in sys.modules else ("nltk", "nltk.stem")
    try:
        for name in packages:
            if spec := importlib.util.find_spec(name):
                sys.modules[name] = importlib.util.module_from_spec(spec)
        from nltk.stem.porter import PorterStemmer
    finally:
        if packages:
            for name in [name for name in sys.modules if name.partition(".")[0] == "nltk"]:
                del sys.modules[name]
    stem = PorterStemmer().stem
    return lambda word: stem(word) if word.lower().endswith(_ENDINGS) else word.lower()
