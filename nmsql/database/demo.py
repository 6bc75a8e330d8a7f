"""The demo: the whole pipeline on the corpus in `data/demo`."""

from nmsql.database.evaluating import Evaluating
from nmsql.database.ingesting import Ingesting
from nmsql.database.stopwords import Stopwords
from nmsql.resources import data_lines, data_path


class Demo(Evaluating, Stopwords, Ingesting):
    def demo(self) -> None:
        """Load the fictional demo corpus, then score and evaluate it, with an experiment and two stop lists."""
        self.ingest(data_path("demo/zh.jsonl"), data_path("demo/en.jsonl"), labels=data_path("demo/labels.csv"))
        for run, profile, level in [
            ("default", "default", "document"),
            ("sentences", "default", "sentence"),
            ("paper", "paper", "document"),
            ("paper-sentences", "paper", "sentence"),
        ]:
            self.score(run, profile=profile, level=level)
            self.evaluate(run)
        self.experiment()
        lists = {"shipped": data_lines("stopwords/zh.txt"), "built": self.stopwords_build().column("word")}
        self.stopwords_evaluate(data_path("demo/gold-zh.txt"), lists, corpus=True)
