"""The paper's two collections, TREC Novelty and APWSJ, cut down to their relevant items and labelled as it does."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa

from nmsql.errors import NmsqlError
from nmsql.progress import Progress
from nmsql.read import read_text, trec
from nmsql.read.incoming import SCHEMA, Incoming
from nmsql.wording import counted

# A topic and an id.
Judged = tuple[str, str]
# The items of each file, in its order.
Collection = dict[Path, dict[str, trec.Item]]


def novelty_track(paths: Sequence[Path], relevant: Path, new: Path, progress: Progress) -> Incoming:
    wanted, novel = (set(trec.judged_sentences(read_text(path), path.name)) for path in (relevant, new))
    collection = _collect(paths, trec.sentences, wanted, progress)
    rows = [
        {"topic": topic, "group": item.id.rpartition(":")[0], "label": (topic, item.id) in novel, **vars(item)}
        for topic, ids in _by_topic(wanted).items()
        for item in _stream(collection, topic, ids)
    ]
    notes = _left_out(wanted, rows, "relevant sentence", "not in the files")
    notes += _left_out(novel - wanted, [], "new sentence", "not judged relevant")
    return _incoming("TREC Novelty", rows, notes, "sentence", "TREC 2004: 3,454 (41.40%) and 4,889 (58.60%)")


def apwsj(paths: Sequence[Path], relevant: Path, redundant: Path, somewhat: bool, progress: Progress) -> Incoming:
    wanted = set(trec.relevant_documents(read_text(relevant), relevant.name))
    repeats = set(trec.redundant_documents(read_text(redundant), redundant.name, somewhat))
    collection = _collect(paths, trec.documents, wanted, progress)
    rows = [
        {"topic": topic, "label": (topic, item.id) not in repeats, **vars(item)}
        for topic, ids in _by_topic(wanted).items()
        for item in _stream(collection, topic, ids)
    ]
    # The numbers of one day's stories rise in the order that they were sent.
    rows.sort(key=lambda row: (row["topic"], row["id"] if row["time"] else ""))
    notes = _left_out(wanted, rows, "relevant document", "not in the files")
    notes += _left_out(repeats - wanted, [], "redundant document", "not judged relevant")
    topics = {row["topic"] for row in rows if not row["label"]}
    if rows and not topics:
        raise NmsqlError(f"{redundant.name} calls none of the relevant documents redundant, so no topic is left.")
    if without := sorted({row["topic"] for row in rows} - topics):
        notes.append(f"Left out {counted(len(without), 'topic')} with no redundant document: {', '.join(without)}.")
    rows = [row for row in rows if row["topic"] in topics]
    return _incoming("APWSJ", rows, notes, "document", "APWSJ: 10,839 (91.10%) and 1,057 (8.90%)")


def _collect(
    paths: Sequence[Path], parse: Callable[[str, str], Iterator[trec.Item]], wanted: set[Judged], progress: Progress
) -> Collection:
    ids = {each for _, each in wanted}
    files = [file for path in paths for file in _files(path)]
    collection = {}
    for done, file in enumerate(files):
        progress("Reading", done, len(files))
        collection[file] = {item.id: item for item in parse(read_text(file), str(file)) if item.id in ids}
    return collection


def _files(path: Path) -> list[Path]:
    return sorted(file for file in path.rglob("[!.]*") if file.is_file()) if path.is_dir() else [path]


def _by_topic(judged: Iterable[Judged]) -> dict[str, set[str]]:
    topics = defaultdict(set)
    for topic, each in sorted(judged):
        topics[topic].add(each)
    return topics


def _stream(collection: Collection, topic: str, ids: set[str]) -> Iterable[trec.Item]:
    """A topic's items in order. A story may be in several topics' files, so the topic's own file comes first."""
    files = sorted(collection, key=lambda file: file.name.upper().partition(".")[0] != topic)
    fullest = next((file for file in files if ids <= collection[file].keys()), None)
    items: dict[str, trec.Item] = {}
    for file in [fullest] if fullest else files:
        for each, item in collection[file].items():
            if each in ids:
                items.setdefault(each, item)
    return items.values()


def _left_out(judged: set[Judged], rows: list[dict[str, Any]], noun: str, reason: str) -> list[str]:
    missing = judged - {(row["topic"], row["id"]) for row in rows}
    return [f"Left out {counted(len(missing), noun)} {reason}, such as {' '.join(min(missing))}."] if missing else []


def _incoming(name: str, rows: list[dict[str, Any]], notes: list[str], noun: str, published: str) -> Incoming:
    if not rows:
        raise NmsqlError(f"The files hold none of the {noun}s that are judged relevant.")
    novel, topics = sum(row["label"] for row in rows), len({row["topic"] for row in rows})
    notes += [
        f"{counted(len(rows), f'relevant {noun}')} in {counted(topics, 'topic')}: {novel:,} novel "
        f"({novel / len(rows):.2%}) and {len(rows) - novel:,} non-novel ({1 - novel / len(rows):.2%}).",
        f"Table 1 of Zhang and Tsai (2009) has, for {published}.",
    ]
    numbered = [row | {"row": number} for number, row in enumerate(rows, 1)]
    return Incoming(name, {}, pa.Table.from_pylist(numbered, SCHEMA), notes=tuple(notes))
