"""The queries that judge one block of items under the default profile, in order, and the rows that each is given."""

import json
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nmsql.lists import distinct
from nmsql.score.default.index import Index
from nmsql.score.lanes import Lane
from nmsql.score.stream import Stream
from nmsql.text import lexicon

# With no limit on history, a term proposes only this many of the latest sentences that have it.
MOST_PROPOSED = 200
# A query of this size keeps its hash table in cache.
PROPOSALS_TO_A_QUERY = 150_000

# Each query is kept as a table of its own name, for those that follow. Beside it is the table that its rows come from.
Steps = dict[str, str | None]
SIGNAL_STEPS: Steps = {
    "default/said": "close",
    "default/half_said": "close",
    "default/signals": "neighbours",
}
SCORE_STEPS: Steps = SIGNAL_STEPS | {
    "default/blend": "signals",
    "guards/suspects": "close",
    "guards/tokens": "suspects",
    "guards/turns": "suspects",
    "guards/aligned": "suspects",
    "guards/swaps": "aligned",
    "guards/comparisons": "aligned",
    "guards/reasons": "aligned",
    "default/judged": None,
}


@dataclass(frozen=True)
class Judged:
    items: pa.Table
    sentences: pa.Table


def judge(lane: Lane, stream: Stream, index: Index, block: np.ndarray) -> Judged:
    _run(lane, stream, index, block, SCORE_STEPS)
    return Judged(lane.numbers("score/default/items"), lane.table("judged"))


def measure(lane: Lane, stream: Stream, index: Index, block: np.ndarray) -> pa.Table:
    _run(lane, stream, index, block, SIGNAL_STEPS)
    return lane.table("signals")


def _run(lane: Lane, stream: Stream, index: Index, block: np.ndarray, steps: Steps) -> None:
    wanted = index.slots_of(block)
    twins = index.twins(wanted)
    slots = np.setdiff1d(wanted, twins["slot"].to_numpy(), assume_unique=True)
    weighted = _weigh(lane, index, slots)
    most = MOST_PROPOSED if stream.settings.is_unlimited else len(stream.segments)
    probes = lane.numbers("score/neighbours/probes", most=most)
    candidates = _candidates(lane, index, slots, weighted, probes)
    used = distinct(wanted, candidates["earlier"].to_numpy(), twins["twin"].to_numpy())
    lane.give(
        candidates=candidates,
        sentences=index.described(used).append_column("is_wanted", pa.array(np.isin(used, wanted, kind="table"))),
        twins=twins,
        cut_short=pa.table({"slot": pc.unique(probes["slot"].filter(probes["is_cut_short"]))}),
        contrasts=pa.Table.from_pylist(lexicon.contrasts()),
        weights=pa.Table.from_pylist([json.loads(stream.settings.weights or "{}")]),
    )
    lane.keep("neighbours", "score/neighbours/neighbours")
    lane.keep("close", "score/default/close", "neighbours")
    lane.give(**_close_terms(index, weighted, _by_slot(lane.table("close"))))
    for step, source in steps.items():
        lane.keep(step.partition("/")[2], f"score/{step}", source)


def _weigh(lane: Lane, index: Index, slots: np.ndarray) -> pa.Table:
    counts = index.counts(slots)
    lane.give(counts=counts)
    weighted = counts.append_column("weight", lane.numbers("score/neighbours/weights")["weight"])
    lane.give(weighted=weighted)
    lane.keep("lengths", "score/neighbours/lengths")
    return weighted


def _candidates(lane: Lane, index: Index, slots: np.ndarray, weighted: pa.Table, probes: pa.Table) -> pa.Table:
    found = []
    for part in _parts(probes):
        lane.give(proposals=index.proposals(part))
        found.append(lane.numbers("score/neighbours/candidates"))
    pairs = _by_slot(pa.concat_tables(found))
    hits = index.hits(pairs, slots)
    columns = {
        "size": index.sizes(pairs["earlier"].to_numpy()),
        "shared": np.diff(hits.bounds),
        "weights": pa.ListArray.from_arrays(hits.bounds, weighted["weight"].to_numpy().take(hits.rows)),
        "ones": pa.ListArray.from_arrays(hits.bounds, np.ones(len(hits.rows))),
    }
    return pa.table({name: pairs[name] for name in pairs.column_names} | columns)


def _close_terms(index: Index, weighted: pa.Table, close: pa.Table) -> dict[str, pa.Table]:
    """Most sentences have no close neighbour, so only now are the terms of the others, and their kinds, read out."""
    slots = distinct(close["slot"].to_numpy())
    both, hits = distinct(slots, close["earlier"].to_numpy()), index.hits(close, slots)
    own = index.terms(slots)
    counted = weighted.select(["weight", "df"]).filter(np.isin(weighted["slot"].to_numpy(), slots, kind="table"))
    for name, column in (("weight", counted["weight"]), ("df", counted["df"]), ("number", [np.arange(len(own))])):
        own = own.append_column(name, column)
    repeated = close.select(["trust", "rank", "is_whole"]).take(np.repeat(np.arange(len(close)), np.diff(hits.bounds)))
    return {
        "own_terms": own,
        "hits": repeated.append_column("number", pa.array(hits.rows)),
        "terms": index.terms(both),
        "kinds": index.kinds(both),
    }


def _by_slot(pairs: pa.Table) -> pa.Table:
    return pairs.take(np.argsort(pairs["slot"].to_numpy(), kind="stable"))


def _parts(probes: pa.Table) -> list[pa.Table]:
    """The probes in parts, each with all those of its sentences."""
    slots, total = probes["slot"].to_numpy(), np.cumsum(probes["count"].to_numpy())
    full = np.flatnonzero(np.diff(total // PROPOSALS_TO_A_QUERY))
    cuts = [0, *np.searchsorted(slots, slots[full]), len(slots)]
    return [probes[start:stop] for start, stop in pairwise(cuts)]
