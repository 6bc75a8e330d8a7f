"""Taking runs, topics and documents out."""

from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa

from nmsql.errors import NmsqlError
from nmsql.ingest.rewind import rewound
from nmsql.store.connection import Connection
from nmsql.store.tables import run
from nmsql.wording import counted, listed


@dataclass(frozen=True)
class Removed:
    runs: int = 0
    documents: int = 0

    def __str__(self) -> str:
        return f"Removed {counted(self.runs, 'run') if self.runs else counted(self.documents, 'document')}."


def remove_run(connection: Connection, name: str) -> Removed:
    names = [each for (each,) in connection.execute("select run from store.runs order by run").fetchall()]
    if name not in names:
        raise NmsqlError(f"There is no run {name!r}. The runs are: {', '.join(names) or 'none'}.")
    run(connection, "store/remove_runs", gone=pa.table({"run": [name]}))
    return Removed(runs=1)


def remove_topic(connection: Connection, topic: str) -> Removed:
    if not run(connection, "store/undescribe_topic", {"topic": topic}):
        raise NmsqlError(f"There is no topic {topic!r}. Nothing was removed.")
    return remove_documents(connection, run(connection, "store/find_documents", {"topic": topic, "ids": None}))


def remove_ids(connection: Connection, ids: Sequence[str], topic: str | None) -> Removed:
    gone = run(connection, "store/find_documents", {"topic": topic, "ids": list(ids)})
    topics: dict[str, list[str]] = {each: [] for each in ids}
    for document in gone.to_pylist():
        topics[document["id"]].append(document["topic"])
    for each, found in topics.items():
        if not found:
            where = "" if topic is None else f" in topic {topic!r}"
            raise NmsqlError(f"There is no document with id {each!r}{where}. Nothing was removed.")
        if len(found) > 1:
            raise NmsqlError(f"The id {each!r} is in topics {listed(sorted(found), 5)}. Choose one with --topic.")
    return remove_documents(connection, gone)


def remove_documents(connection: Connection, gone: pa.Table) -> Removed:
    """Delete the stored documents whose `document`, `topic` and `position` are given."""
    with rewound(connection, run(connection, "store/first_positions", gone=gone)):
        run(connection, "store/forget_texts", gone=gone)
        run(connection, "store/remove_documents", gone=gone)
    return Removed(documents=len(gone))
