"""Stop lists: judging them and deriving them."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from nmsql.database.base import Base
from nmsql.errors import NmsqlError
from nmsql.table import Table

if TYPE_CHECKING:
    from nmsql.stopwords.evaluate import Evaluation
    from nmsql.stopwords.files import File, Lists


class Stopwords(Base):
    def stopwords_evaluate(
        self,
        gold: "File",
        lists: "Lists",
        *,
        raw: "File | Iterable[File]" = (),
        corpus: bool = False,
        thresholds: Sequence[float] | None = None,
        estimate: str = "contexts",
        encoding: str | None = None,
    ) -> "Evaluation":
        """Judge stop lists on a gold segmentation, and store the results in the `stoplist_` views.

        With `corpus`, this database's documents add to the statistics.
        `nmsql.stopwords.evaluate.evaluate_lists` does the same without a database.
        """
        from nmsql.stopwords.evaluate import evaluate_lists
        from nmsql.stopwords.model import sample

        texts: list[str] = []
        if corpus:
            with self._reading() as connection:
                texts = sample(connection)
            if not texts:
                raise NmsqlError(f"{self.path} has no Chinese documents to count. Leave out --corpus.")
        evaluation = evaluate_lists(
            gold,
            lists,
            raw=raw,
            corpus=texts,
            thresholds=thresholds,
            estimate=estimate,
            encoding=encoding,
            progress=self.progress,
        )
        with self._writing(create=True) as connection:
            evaluation.store(connection)
        return evaluation

    def stopwords_build(self, size: int = 50, language: str | None = None) -> Table:
        """The most frequent and evenly spread words of the documents, up to `size` for each of `zh` and `en`.

        Negations, figures, names, words of direction and Chinese nouns are never listed.
        """
        from nmsql.stopwords.build import build_list

        with self._reading() as connection:
            return build_list(connection, size, language)
