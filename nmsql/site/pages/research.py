"""What a researcher reads: runs against labels, their mistakes, and stop lists against gold segmentations."""

from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import Any

from markupsafe import Markup

from nmsql.evaluate.charts import pr_chart
from nmsql.site.pages import cards, reading
from nmsql.site.pages.passages import Passage, passages
from nmsql.site.pages.visit import Page, Refusal, Row, Visit

TOPICS_TO_A_PAGE = 50
MISTAKES_TO_A_PAGE = 15
PARTS_OF_A_MISTAKE = 3
KINDS = {"lost": "lost news", "missed": "missed repeat"}


def evaluation(visit: Visit) -> Page:
    curves = _grouped(visit.table("evaluation"), lambda row: row["run"])
    baselines = {row["run"]: row for row in visit.table("baseline")}
    levels = []
    # Documents and sentences have labels of their own, so their curves do not share a chart.
    for level, runs in _grouped(visit.rows("measures"), lambda row: row["level"]).items():
        names = [run["run"] for run in runs]
        charts = _charts({name: curves[name] for name in names}, {name: baselines[name] for name in names})
        levels.append({"level": level, "runs": runs, "charts": charts, "baseline": baselines[names[0]]})
    context: dict[str, Any] = {"levels": levels, "experiment": _experiment(visit)}
    if visit.runs:
        rows = visit.rows("topic_measures", run=visit.run["run"], **visit.window(TOPICS_TO_A_PAGE))
        context |= {"topics": visit.paged(rows, TOPICS_TO_A_PAGE), "thresholds": curves.get(visit.run["run"], [])}
    return Page("evaluation.html", context)


def _experiment(visit: Visit) -> list[dict[str, Any]]:
    def name(row: Row) -> str:
        return f"{row['language']} {row['method']}"

    curves = _grouped(visit.table("experiment_curves"), lambda row: row["level"])
    comparisons = _grouped(visit.table("experiment_comparisons"), lambda row: row["level"])
    levels = []
    for level, methods in _grouped(visit.table("experiment_summary"), lambda row: row["level"]).items():
        baselines = {name(row): {**row, "precision": row["baseline_precision"]} for row in methods}
        charts = _charts(_grouped(curves.get(level, []), name), baselines)
        levels.append({"level": level, "methods": methods, "charts": charts, "comparisons": comparisons.get(level, [])})
    return levels


def _charts(curves: dict[str, Any], baselines: dict[str, Any]) -> list[Markup]:
    return [Markup(pr_chart(curves, baselines, redundancy=redundancy)) for redundancy in (False, True)]


def mistakes(visit: Visit) -> Page:
    kind, topic = visit.arguments.get("kind") or "lost", visit.arguments.get("topic")
    if kind not in KINDS:
        raise Refusal(400, f"`kind` is one of {', '.join(KINDS)}, not “{kind}”.")
    # Mistakes are listed at the run's own threshold.
    visit.arguments.pop("threshold", None)
    window = visit.window(MISTAKES_TO_A_PAGE)
    rows = visit.rows("mistakes", run=visit.run["run"], kind=KINDS[kind], topic=topic, **window)
    found = visit.paged(rows, MISTAKES_TO_A_PAGE)
    items = [cards.item(visit, reading.find(visit, row["topic"], row["id"])) for row in found.rows]
    shown = [(item, _telling_parts(visit, item)) for item in items]
    return Page("mistakes.html", {"kind": kind, "topic": topic, "paged": found, "mistakes": shown})


def _telling_parts(visit: Visit, item: Row) -> list[Passage]:
    """The parts that scored highest: those that made a repeat look new, or that came nearest to saving the news."""
    parts = passages(visit, item, item["item"], -1, limit=1000)
    highest = sorted(parts, key=lambda passage: -passage.part["score"])[:PARTS_OF_A_MISTAKE]
    return sorted(highest, key=lambda passage: passage.part["sentence"])


def stoplists(visit: Visit) -> Page:
    golds = _grouped(visit.table("stoplist_evaluation"), lambda row: row["gold"])
    if not golds:
        return Page("stoplists.html", {"golds": []})
    gold = _chosen(visit, "gold", list(golds))
    lists = [row["list"] for row in golds[gold] if row["entries"] and row["list"] != "none"]
    chosen = _chosen(visit, "list", lists) if lists else None
    sweep = [row for row in visit.table("stoplist_sweep") if row["gold"] == gold]
    context = {
        "golds": list(golds),
        "gold": gold,
        "ranking": golds[gold],
        "lists": lists,
        "chosen": chosen,
        "sweep": _grouped(sweep, lambda row: (row["t1"], row["t2"], row["t3"])),
        "words": {sign: visit.rows("stoplist_words", gold=gold, list=chosen, sign=sign) for sign in (1, -1)},
        "examples": {sign: visit.rows("stoplist_examples", gold=gold, list=chosen, sign=sign) for sign in (1, -1)},
        "judged": _judged,
    }
    return Page("stoplists.html", context)


def _judged(found: str, expected: str) -> list[tuple[str, bool]]:
    """Each word found, and whether the gold segmentation has it in the same place."""

    def spans(words: list[str]) -> list[tuple[str, int]]:
        return list(zip(words, accumulate(map(len, words)), strict=True))

    gold = set(spans(expected.split()))
    return [(span[0], span in gold) for span in spans(found.split())]


def _chosen(visit: Visit, argument: str, names: list[str]) -> str:
    name = visit.arguments.get(argument) or names[0]
    if name not in names:
        raise Refusal(404, f"No evaluation of “{name}” is stored.")
    return name


def _grouped(rows: Iterable[Row], key: Callable[[Row], Any]) -> dict[Any, list[Row]]:
    groups: dict[Any, list[Row]] = {}
    for row in rows:
        groups.setdefault(key(row), []).append(row)
    return groups
