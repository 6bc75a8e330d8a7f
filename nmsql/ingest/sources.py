"""Telling a list of files from a list of texts."""

import os
from collections.abc import Iterable, Iterator
from typing import Any


def each_source(sources: Iterable[Any]) -> Iterator[Any]:
    """The sources, with any collection of `Path` objects spread out. A collection of strings is texts, not paths."""
    for source in sources:
        if isinstance(source, Iterator) and not hasattr(source, "read"):
            source = list(source)
        if isinstance(source, list | tuple) and source and all(isinstance(each, os.PathLike) for each in source):
            yield from source
        else:
            yield source
