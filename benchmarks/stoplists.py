"""The figures of docs/stop-lists.md: `python benchmarks/stoplists.py DATA`.

DATA holds `segmentation/` (gold files), `stoplists/`, `corpora/` and `labelled/`.
"""

import tempfile
from pathlib import Path

import click

from nmsql import Database
from nmsql.resources import data_lines
from nmsql.stopwords.evaluate import evaluate_lists
from nmsql.stopwords.files import read_lists
from nmsql.table import Table
from nmsql.write.printing import print_table

CORPORA = {"zh": "cctv-documents.jsonl.gz", "en": "reuters-documents.jsonl.gz"}
Lists = dict[str, list[str]]


def segmentation(data: Path, lists: Lists, corpus: Database) -> None:
    for gold in sorted((data / "segmentation").glob("*.txt")):
        for title, evaluation in {
            "contexts": evaluate_lists(gold, lists),
            "frequency": evaluate_lists(gold, lists, estimate="frequency"),
            "contexts, with the corpus": corpus.stopwords_evaluate(gold, lists, corpus=True),
        }.items():
            print(f"\n{gold.stem}, {title}. {evaluation.notes[0]}")
            print_table(evaluation.scores, "table")


def novelty(labelled: Database, lists: Lists, ways: dict[str, dict[str, str]]) -> None:
    """Average precision of the repeats, with each sentence scored against all the earlier ones of its topic."""
    rows = []
    for name, words in lists.items():
        row: list[object] = [name]
        for way, options in ways.items():
            run = f"{name}, {way}"
            labelled.score(
                run, profile="paper", history="seen", window=1000, stopwords=words, builtin_stopwords=False, **options
            )
            row += [found["pooled"] for found in labelled.query("from average_precision") if found["run"] == run]
        rows.append(tuple(row))
    print(f"\nAverage precision of repeats in {labelled.path.stem}")
    print_table(Table(("list", *ways), rows), "table")


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for language, name in CORPORA.items():
            corpus, labelled = (Database(Path(folder, f"{kind}-{language}.duckdb")) for kind in ("corpus", "labelled"))
            corpus.ingest(data / "corpora" / name)
            labelled.ingest(data / "labelled" / f"{language}.jsonl")
            lists = {
                "shipped": list(data_lines(f"stopwords/{language}.txt")),
                "built": corpus.stopwords_build(language=language).column("word"),
            }
            ways: dict[str, dict[str, str]] = {"stems": {}}
            if language == "zh":
                lists |= read_lists(sorted((data / "stoplists").glob("*.txt")))
                segmentation(data, lists, corpus)
                ways = {"rjieba": {"pos": "all"}, "boundary": {"pos": "all", "segmenter": "boundary"}}
            novelty(labelled, {"none": [], **lists}, ways)


if __name__ == "__main__":
    main()
