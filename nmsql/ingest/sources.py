"""Telling a list of files from a list of texts."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from nmsql.errors import NmsqlError


def each_source(sources: Iterable[Any]) -> Iterator[Any]:
    """The sources, with any collection of `Path` objects spread out."""
    for source in sources:
        if isinstance(source, Iterator) and not hasattr(source, "read"):
            source = list(source)
        if not isinstance(source, list | tuple) or not source:
            yield source
        elif all(isinstance(each, os.PathLike) for each in source):
            yield from source
        elif all(map(_names_a_file, source)):
            # Texts may come from anyone, so one is never opened as a file; nor is a file's name stored as news.
            raise NmsqlError(
                f"A list of strings is a list of texts, but these are names of files, such as {source[0]!r}. "
                "Give files as separate arguments or as Path objects, and such texts as {'text': ...}."
            )
        else:
            yield source


def _names_a_file(value: Any) -> bool:
    # Unlike Path.is_file, this does not raise for a text that is too long to be a name.
    return isinstance(value, str) and os.path.isfile(value) and bool(Path(value).suffix)  # noqa: PTH113
