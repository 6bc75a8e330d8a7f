"""What is said about documents in files of its own: their labels, and descriptions of their topics."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import pyarrow.compute as pc

from nmsql.errors import NmsqlError
from nmsql.read import Options, read, read_text, trec
from nmsql.read.incoming import Incoming

_TABLE_SUFFIXES = {".csv", ".tsv", ".json", ".jsonl", ".xlsx", ".parquet"}


def read_labels(source: Any, options: Options) -> Incoming:
    """Rows that have an id and a label, and perhaps a topic."""
    labels = read(source, options, needs_text=False)
    name = labels.name or "the labels"
    for role, usual in (("id", "id"), ("label", "novel")):
        if labels.rows and role not in labels.columns:
            raise NmsqlError(f"{name}: labels need a column {usual!r}. Loaded on their own, --{role} can name another.")
    rows = labels.rows.filter(pc.is_valid(labels.rows["label"]))
    for row in rows.filter(pc.is_null(rows["id"]))["row"][:1]:
        raise NmsqlError(f"{name}, {labels.unit} {row}: it has a label but no id.")
    return replace(labels, rows=rows)


def read_topics(source: str | os.PathLike[str] | Mapping[str, str | Iterable[str]]) -> dict[str, str]:
    """Each topic's description, from a dict, lines of `TOPIC: keywords`, a table, or a TREC topics file."""
    pairs: Iterable[tuple[str, str]]
    if isinstance(source, Mapping):
        pairs = ((str(topic), words if isinstance(words, str) else ", ".join(words)) for topic, words in source.items())
    elif Path(source).suffix.lower() in _TABLE_SUFFIXES:
        pairs = _table(Path(source))
    elif re.search(r"(?i)<top[\s>]", text := read_text(Path(source))):
        pairs = trec.topics(text, Path(source).name)
    else:
        pairs = (_keywords(line.strip()) for line in text.splitlines() if line.strip() and not line.startswith("#"))
    topics: dict[str, list[str]] = {}
    for topic, description in pairs:
        topics.setdefault(topic, []).append(description)
    if not topics or "" in topics:
        raise NmsqlError("--topics needs a name and some keywords for each topic, such as `rates: interest, 降息`.")
    return {topic: "\n".join(descriptions) for topic, descriptions in topics.items()}


def _keywords(line: str) -> tuple[str, str]:
    """A line with nothing after the name is its own description."""
    topic, *rest = re.split(r"[:：\t]", line, maxsplit=1)
    return topic.strip(), "".join(rest).strip() or topic


def _table(path: Path) -> Iterable[tuple[str, str]]:
    fault = None
    for column in ("keywords", "关键词", "description", "描述", "text"):
        try:
            table = read(path, Options(text=column))
        except NmsqlError as error:
            fault = error
            continue
        if "topic" in table.columns:
            return ((row["topic"] or "", row["text"]) for row in table.rows.to_pylist())
    raise NmsqlError(f"{path.name}: a table of topics has the columns `topic` and `keywords`. ({fault})")
