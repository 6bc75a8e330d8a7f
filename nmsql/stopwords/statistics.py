"""Mutual information of n-grams, and the factors that a stop list puts on it. The work is in `sql/stopwords`."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from nmsql.errors import NmsqlError
from nmsql.resources import sql
from nmsql.store.connection import Connection
from nmsql.text.boundary import Thresholds
from nmsql.text.normalise import HAN

ESTIMATES = ("contexts", "frequency")
# Finding a character in a run costs DuckDB the run's length, so text without punctuation is counted in pieces.
_runs = re.compile(f"[{HAN}]{{1,200}}").findall
_is_gram = re.compile(f"[{HAN}]{{1,4}}").fullmatch


def checked(thresholds: Sequence[float]) -> Thresholds:
    if len(thresholds) != 3 or not all(0 <= value < math.inf for value in thresholds):
        raise NmsqlError("--thresholds takes three numbers of bits, none negative, such as 3,10,18.")
    return Thresholds(*map(float, thresholds))


@dataclass(frozen=True)
class Weighting:
    """What a stop list does to each n-gram. `sql/stopwords/factors.sql` describes the arrays."""

    # The entries that the segmenter can see: those of one to four Han characters.
    words: list[str]
    factor: np.ndarray
    decider: np.ndarray
    otherwise: np.ndarray


class Statistics:
    def __init__(
        self,
        connection: Connection,
        judged: str,
        extra: str = "",
        estimate: str = "contexts",
        lowest: Thresholds | None = None,
    ) -> None:
        """Describe the n-grams of the masked text `judged`, counting them in the masked text `extra` too.

        The results serve any thresholds from `lowest` up. The connection is scratch space, and must stay open.
        """
        if estimate not in ESTIMATES:
            raise NmsqlError(f"--estimate is {' or '.join(ESTIMATES)}, not {estimate!r}.")
        self._connection = connection
        by_contexts = estimate == "contexts"
        judged_runs, extra_runs = _runs(judged), _runs(extra)
        if by_contexts:  # A reprint shows no new context.
            distinct = set(judged_runs)
            judged_runs, extra_runs = list(distinct), list(set(extra_runs) - distinct)
        connection.execute(sql("stopwords/counts"), {"judged": " ".join(judged_runs), "extra": " ".join(extra_runs)})
        connection.execute(
            sql("stopwords/information"), {"by_contexts": by_contexts, "thresholds": list(lowest or (0.0, 0.0, 0.0))}
        )
        connection.execute("drop table ngrams")
        grams, *splits = connection.execute("select * from information order by gram").fetchnumpy().values()
        self.grams = np.asarray(grams, dtype="<U4")
        self.information = np.column_stack(splits)

    def weighting(self, stop_words: Iterable[str]) -> Weighting:
        words = sorted(filter(_is_gram, set(stop_words)))
        columns = self._connection.execute(sql("stopwords/factors"), {"words": words}).fetchnumpy()
        return Weighting(words, *map(np.asarray, columns.values()))

    def strengths(self, weighting: Weighting) -> np.ndarray:
        return self.information * weighting.factor[:, None]
