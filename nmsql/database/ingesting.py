"""Putting documents in and taking them out."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nmsql.database.base import Base
from nmsql.errors import NmsqlError
from nmsql.table import Table

if TYPE_CHECKING:
    from nmsql.ingest.remove import Removed
    from nmsql.ingest.report import IngestReport

File = str | os.PathLike[str]


class Ingesting(Base):
    def ingest(
        self,
        *sources: Any,
        labels: Any = None,
        topics: File | Mapping[str, str | Iterable[str]] | None = None,
        tagged: bool = False,
        replace: bool = False,
        **reading: Any,
    ) -> "IngestReport":
        """Add rows to the database, which is created if need be. Either everything is stored or nothing is.

        A source is a path, a list of `Path` objects, a data frame, or an iterable of strings or dicts. `labels` is
        another, with ids and labels. `topics` describes the topics to which rows without one are routed.
        The other keywords are those of `nmsql.read.Options`.
        """
        from nmsql.ingest.load import load
        from nmsql.read import Options
        from nmsql.read.labels import read_labels, read_topics
        from nmsql.read.sources import each_source, read
        from nmsql.read.tagged import untag

        if not sources and labels is None and topics is None:
            raise NmsqlError("There is nothing to load. Name a file, or `-` for standard input.")
        options, files = Options(**reading), list(each_source(sources))
        inputs = []
        for done, source in enumerate(files):
            self.progress("Reading", done, len(files))
            inputs.append(untag(read(source, options)) if tagged else read(source, options))
        self.progress("Reading", len(files), len(files))
        # The options describe the documents' files, unless the labels are all that there is.
        labelled = None if labels is None else read_labels(labels, Options() if sources else options)
        described = None if topics is None else read_topics(topics)
        self.progress("Storing", 0, None)
        with self._writing(create=bool(sources or described)) as connection:
            report = load(connection, inputs, topics=described, labels=labelled, replace=replace)
        self.progress("Storing", 1, 1)
        return report

    def trec(
        self,
        *files: File,
        relevant: File,
        new: File | None = None,
        redundant: File | None = None,
        somewhat: bool = False,
    ) -> "IngestReport":
        """Load the relevant items of TREC Novelty (give `new`) or of APWSJ (give `redundant`), with their labels."""
        from nmsql.ingest import trec
        from nmsql.ingest.load import load

        paths = [Path(file) for file in files]
        if new is not None and redundant is None and not somewhat:
            items = trec.novelty_track(paths, Path(relevant), Path(new), self.progress)
        elif redundant is not None and new is None:
            items = trec.apwsj(paths, Path(relevant), Path(redundant), somewhat, self.progress)
        else:
            raise NmsqlError("Give either --new, for TREC Novelty, or --redundant and perhaps --somewhat, for APWSJ.")
        with self._writing(create=True) as connection:
            return load(connection, [items])

    def topics(self) -> Table:
        """Each topic with its size, its span of time and its description."""
        with self._reading() as connection:
            return Table.fetch(connection.execute("select * from topics order by topic"))

    def documents(self, topic: str | None = None, limit: int | None = None) -> Table:
        """The stored documents, topic by topic, in the order in which they are trec."""
        with self._reading() as connection:
            self._check_topic(connection, topic)
            query = "from documents where $topic is null or topic = $topic order by topic, position limit $limit"
            return Table.fetch(connection.execute(query, {"topic": topic, "limit": limit}))

    def remove(
        self, *, run: str | None = None, topic: str | None = None, id: str | Iterable[str] | None = None
    ) -> "Removed":
        """Delete a run, a topic, or the documents with some ids. `score` then rescores what followed them."""
        from nmsql.ingest import remove

        if (run is None) == (topic is None and id is None):
            raise NmsqlError("Say what to remove: either --run, or --topic, or --id (with --topic if need be).")
        with self._writing() as connection:
            if run is not None:
                return remove.remove_run(connection, run)
            if id is None:
                return remove.remove_topic(connection, str(topic))
            ids = [id] if isinstance(id, str | int) else id
            return remove.remove_ids(connection, [str(each) for each in ids], topic)
