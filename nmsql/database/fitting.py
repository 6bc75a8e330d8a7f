"""Fitting the default score to labels."""

from nmsql.database.base import Base

MAX_LOST = 0.05


class Fitting(Base):
    def fit(self, run: str | None = None, *, max_lost: float = MAX_LOST) -> dict[str, float]:
        """Weights for `score(weights=...)` from a run's labels, such that threshold 0.5 loses at most `max_lost`."""
        from nmsql.evaluate import fit
        from nmsql.score import runs

        with self._reading() as connection:
            return fit.weights(fit.examples(connection, runs.find(connection, run)), max_lost)
