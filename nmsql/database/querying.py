"""Reading results."""

from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

from nmsql.database.base import Base
from nmsql.errors import NmsqlError
from nmsql.resources import sql
from nmsql.results.query import Parameters, query
from nmsql.settings import seconds_in
from nmsql.table import Table

if TYPE_CHECKING:
    from nmsql.results.explain import Explanation


class Querying(Base):
    def query(self, sql: str, parameters: Parameters | None = None) -> Table:
        """Run one read-only statement in DuckDB's SQL."""
        with self._reading() as connection:
            return query(connection, sql, parameters)

    def novel(
        self,
        run: str | None = None,
        *,
        topic: str | None = None,
        source: str | None = None,
        since: str | datetime | timedelta | None = None,
        limit: int | None = None,
    ) -> Table:
        """The novel items in order of time, each with its repeats counted. `limit` keeps the latest."""
        from nmsql.score import runs

        if limit is not None and limit < 0:
            raise NmsqlError(f"--limit is a number of items, not {limit}.")
        values = {"topic": topic, "source": source, "since": _moment(since), "limit": limit}
        with self._reading() as connection:
            found = runs.find(connection, run)
            self._check_topic(connection, topic)
            values |= {"run": found.name, "by_document": found.settings.level == "document"}
            return Table.fetch(connection.execute(sql("results/novel"), values))

    def unscored(self, run: str | None = None) -> int:
        """How many documents wait for `score`, and so are in none of the run's results."""
        from nmsql.score import runs

        with self._reading() as connection:
            query = "select coalesce(sum(size - scored), 0) from store.backlog where run = ?"
            return connection.execute(query, [runs.find(connection, run).name]).fetchall()[0][0]

    def explain(self, id: str, *, topic: str | None = None, run: str | None = None) -> "Explanation":
        """The earlier items that cover an item, the terms that they share with it, and what is new in it."""
        from nmsql.results.explain import explain
        from nmsql.score import runs

        with self._reading() as connection:
            return explain(connection, runs.find(connection, run), str(id), topic)


def _moment(since: str | datetime | timedelta | None) -> datetime | None:
    """A time in UTC, as the database holds them."""
    if isinstance(since, str):
        seconds = seconds_in(since)
        try:
            since = timedelta(seconds=seconds) if seconds else datetime.fromisoformat(since.strip())
        except ValueError:
            raise NmsqlError(
                f"--since is an age (24h, 7d) or a time (2025-03-01T09:00+08:00), not {since!r}."
            ) from None
    if isinstance(since, timedelta):
        since = datetime.now(UTC) - since
    return since.astimezone(UTC).replace(tzinfo=None) if since and since.tzinfo else since
