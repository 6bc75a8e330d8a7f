"""The segmenter's statistics, taken from a database's own documents and frozen for a run."""

from collections.abc import Callable, Iterable

from nmsql.errors import NmsqlError
from nmsql.resources import sql
from nmsql.stopwords.statistics import Statistics
from nmsql.store.connection import Connection, scratch
from nmsql.text.boundary import Thresholds, freeze, mask

# Bounds time and memory on any corpus.
SAMPLE_CHARACTERS = 2_000_000
CHINESE = r"\p{Han}"


def sample(connection: Connection, pattern: str = CHINESE) -> list[str]:
    """Distinct texts that match `pattern`, from all over the database. No one text is more than a twentieth of it."""
    limits = {"characters": SAMPLE_CHARACTERS, "longest": SAMPLE_CHARACTERS // 20}
    return [text for (text,) in connection.execute(sql("stopwords/sample"), {"pattern": pattern, **limits}).fetchall()]


def learn_model(
    connection: Connection, stop_words: Iterable[str], normalise: Callable[[str], str] | None = None
) -> bytes:
    """A model for `BoundarySegmenter`. `normalise` is whatever will be done to a text before it is cut."""
    thresholds, words = Thresholds(), sorted(set(stop_words))
    if not (texts := sample(connection)):
        raise NmsqlError(
            "--segmenter boundary learns its words from the Chinese documents that are already stored, and there are "
            "none. Ingest some first, or use another segmenter."
        )
    with scratch() as workspace:
        statistics = Statistics(workspace, mask(list(map(normalise, texts)) if normalise else texts), lowest=thresholds)
        return freeze(statistics.grams, statistics.strengths(statistics.weighting(words)), thresholds, words)
