"""Putting documents in and taking them out."""

import os
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nmsql.database.base import Base
from nmsql.errors import NmsqlError
from nmsql.read import Options
from nmsql.read.loading import Ahead
from nmsql.table import Table

if TYPE_CHECKING:
    from nmsql.ingest.remove import Removed
    from nmsql.ingest.report import IngestReport
    from nmsql.read.incoming import Incoming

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
        if not sources and labels is None and topics is None:
            raise NmsqlError("There is nothing to load. Name a file, or `-` for standard input.")
        with ExitStack() as cleanup, ThreadPoolExecutor(2) as beside:
            # A fifth of a command is spent on imports. Files cannot keep us waiting, so the work on them can start.
            opening = None
            if sources and all(map(_is_file, sources)) and labels is None:
                sources = (Ahead(sources[0], beside), *sources[1:])
                if not self.path.exists():
                    opening = beside.submit(cleanup.enter_context, self._writing(create=True))
            from nmsql.ingest.load import load
            from nmsql.read.labels import read_labels, read_topics

            options = Options(**reading)
            inputs = self._read(sources, options, tagged)
            # The options describe the documents' files, unless the labels are all that there is.
            labelled = None if labels is None else read_labels(labels, Options() if sources else options)
            described = None if topics is None else read_topics(topics)
            self.progress("Storing", 0, None)
            create = bool(sources or described)
            connection = opening.result() if opening else cleanup.enter_context(self._writing(create=create))
            report = load(connection, inputs, topics=described, labels=labelled, replace=replace)
        self.progress("Storing", 1, 1)
        return report

    def _read(self, sources: Iterable[Any], options: Options, tagged: bool) -> list["Incoming"]:
        from nmsql.read.sources import each_source, read
        from nmsql.read.tagged import untag

        files, inputs = list(each_source(sources)), []
        for done, source in enumerate(files):
            self.progress("Reading", done, len(files))
            inputs.append(untag(read(source, options)) if tagged else read(source, options))
        self.progress("Reading", len(files), len(files))
        return inputs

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
        """The stored documents, topic by topic, in the order in which they are judged."""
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


def _is_file(source: Any) -> bool:
    return isinstance(source, str | os.PathLike) and source != "-" and os.path.isfile(source)  # noqa: PTH113
