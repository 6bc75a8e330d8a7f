"""The weights of the default score, fitted to labels by logistic regression."""

import json

import numpy as np
import pyarrow as pa

from nmsql.errors import NmsqlError
from nmsql.evaluate.measures import check_max_lost
from nmsql.resources import data_path
from nmsql.score import replay
from nmsql.score.runs import Run
from nmsql.store import tables
from nmsql.store.connection import Connection

# Fewer examples of either verdict than this give weights worse than the shipped ones.
FEWEST_EXAMPLES = 20
# Pulls each weight towards 0, so that a signal that seldom fires cannot get a wild one.
RIDGE = 1.0
NEWTON_STEPS = 25


def examples(connection: Connection, run: Run) -> pa.Table:
    """The run's labelled items: `topic`, `id`, `label`, and a column for each signal."""
    if run.settings.is_paper or run.settings.history != "seen":
        raise NmsqlError(
            f"Weights are fitted on the default profile with `seen` history, which run {run.name} does not use. "
            "Choose another with --run."
        )
    signals = replay.signals(connection, run)
    if signals is None:
        raise NmsqlError("There are no labels to fit to. Load them with `nmsql ingest --label` or `--labels`.")
    return tables.run(connection, "evaluate/fit_examples", {"run": run.name}, signals=signals)


def weights(labelled: pa.Table, max_lost: float) -> dict[str, float]:
    """The weights, with a bias at which the blend scores at most `max_lost` of the novel examples under 0.5."""
    check_max_lost(max_lost)
    is_novel = labelled["label"].to_numpy()
    novel, repeats = int(is_novel.sum()), int((~is_novel).sum())
    if min(novel, repeats) < FEWEST_EXAMPLES:
        raise NmsqlError(
            f"Fitting needs {FEWEST_EXAMPLES} novel and {FEWEST_EXAMPLES} redundant items that resemble an earlier "
            f"one without being a copy of it, and the labels give {novel} and {repeats}. Label more, or use `tune`."
        )
    names = [name for name in json.loads(data_path("weights.json").read_text(encoding="utf-8")) if name != "bias"]
    signals = np.column_stack([labelled[name].to_numpy() for name in names]).astype(float)
    slopes = _logistic(signals, is_novel).round(2)
    fitted = dict(zip(names, slopes.tolist(), strict=True))
    news, is_pair = signals[is_novel] @ slopes, labelled["pair"].to_numpy()[is_novel] == 1
    if min(is_pair.sum(), (~is_pair).sum()) < FEWEST_EXAMPLES:
        return {"bias": _bias(news, max_lost)} | fitted
    # Items with a history of one are held to the cap on their own, so that neither kind pays for the other.
    bias = _bias(news[~is_pair], max_lost)
    return {"bias": bias} | fitted | {"pair": round(fitted["pair"] + _bias(news[is_pair], max_lost) - bias, 2)}


def _bias(news: np.ndarray, max_lost: float) -> float:
    last_kept = np.sort(news)[int(max_lost * len(news))]
    return float(np.floor(-last_kept * 100) + 1) / 100


def _logistic(signals: np.ndarray, outcomes: np.ndarray) -> np.ndarray:
    design = np.column_stack([signals, np.ones(len(signals))])
    penalty = np.diag([RIDGE] * signals.shape[1] + [0])
    fitted = np.zeros(design.shape[1])
    for _ in range(NEWTON_STEPS):
        chance = 1 / (1 + np.exp(-design @ fitted))
        curvature = (design.T * chance * (1 - chance)) @ design + penalty
        fitted -= np.linalg.solve(curvature, design.T @ (chance - outcomes) + penalty @ fitted)
    return fitted[:-1]
