"""Putting documents in and taking them out."""

from typing import TYPE_CHECKING, Any

from nmsql.database.base import Base

if TYPE_CHECKING:
    from nmsql.ingest.report import IngestReport


class Ingesting(Base):
    def ingest(self, *sources: Any, replace: bool = False, **options: Any) -> "IngestReport":
        """Add rows to the database, which is created if need be."""
        from nmsql.ingest.load import load
        from nmsql.ingest.sources import each_source
        from nmsql.read import Options, read

        inputs = [read(source, Options(**options)) for source in each_source(sources)]
        with self._writing(create=True) as connection:
            return load(connection, inputs, replace)
