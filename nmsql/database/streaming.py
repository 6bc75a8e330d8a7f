"""Verdicts as rows arrive."""

import warnings
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import fields
from pathlib import Path
from typing import Any, BinaryIO

from nmsql.database.scoring import Scoring
from nmsql.errors import NmsqlError
from nmsql.progress import Progress, silent
from nmsql.read import Options
from nmsql.store.connection import explained, in_memory


class Streaming(Scoring):
    @staticmethod
    def filter(
        *sources: Any,
        into: BinaryIO | None = None,
        on_note: Callable[[str], object] = warnings.warn,
        progress: Progress = silent,
        **options: Any,
    ) -> Any:
        """The novel rows of the sources, in their own order, with no database to manage.

        Gives back the very strings or dicts of a list, a data frame for a data frame, and dicts for a file. With
        `into`, writes them there in the format that they came in. Other keywords are those of `ingest` and `score`.
        """
        from nmsql.ingest import filtering
        from nmsql.read.incoming import notes_of
        from nmsql.read.sources import each_source, read
        from nmsql.write import originals

        reading, scoring = _split(options)
        inputs = [read(source, reading, originals=True) for source in each_source(sources or [[]])]
        for note in notes_of(inputs):
            on_note(note)
        with explained(Path("the input")), in_memory() as connection:
            filtering.load_each_row(connection, inputs)
            Scoring(":memory:", progress=progress)._on(connection).score(**scoring)
            verdicts = list(zip(inputs, filtering.novel_rows(connection, inputs), strict=True))
        if into is not None:
            return originals.write_kept(verdicts, into)
        kept = [originals.kept(*each) for each in verdicts]
        return [row for rows in kept for row in rows] if all(isinstance(rows, list) for rows in kept) else _one(kept)

    def follow(
        self,
        lines: Iterable[Any],
        run: str | None = None,
        *,
        on_error: Callable[[NmsqlError], object] = lambda error: warnings.warn(str(error), stacklevel=2),
        **options: Any,
    ) -> Generator[dict[str, Any], None, None]:
        """Store and score each line as it comes, and yield its verdicts once they are safely stored.

        A line is a dict, a JSON object or plain text. A bad one goes to `on_error` and is passed over. `lines` is read
        on another thread, and may be read ahead. Other keywords are those of `ingest` and `score`.
        """
        from nmsql.ingest import following
        from nmsql.read import arriving
        from nmsql.store.lease import Lease

        reading, scoring = _split(options)
        if isinstance(lines, str | bytes | dict) or reading.format not in (None, "text", "json", "jsonl"):
            raise NmsqlError(
                "`follow` reads a stream of lines, each a JSON object or plain text. Use `ingest` for files."
            )
        with closing(Lease(self.path, self.wait)) as lease:
            with lease.writing() as connection:
                name = self._on(connection).score(run, **scoring).run
            for arrived in arriving.batches(lines, reading, on_error):
                for batch in following.without_repeated_ids(arrived):
                    with lease.writing() as connection:
                        stored = following.store(connection, batch)
                        self._on(connection).score(name)
                        verdicts = following.verdicts(connection, stored, name)
                    yield from verdicts


def _split(options: dict[str, Any]) -> tuple[Options, dict[str, Any]]:
    """The options for reading, and those for scoring."""
    if options.get("group"):
        raise NmsqlError("Each row is judged by itself here, so leave out --group. `ingest` takes it.")
    names = {field.name for field in fields(Options)}
    reading = Options(**{name: value for name, value in options.items() if name in names})
    return reading, {name: value for name, value in options.items() if name not in names}


def _one(frames: list[Any]) -> Any:
    """A frame alone, or else each source's rows apart, since only their owner knows how to join them."""
    return frames[0] if len(frames) == 1 else frames
