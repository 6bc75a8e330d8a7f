"""The default score: cosine finds each sentence's neighbours, and signals judge what they leave unsaid."""

import json
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nmsql.lists import distinct
from nmsql.score.guessing import Guess, end_to_end
from nmsql.score.index import Index
from nmsql.score.lanes import Lane, across, even_cuts
from nmsql.score.stream import Scores, Stream
from nmsql.score.workers import cores
from nmsql.text import lexicon

# With no limit on history, a term proposes only this many of the latest sentences that have it.
MOST_PROPOSED = 200
# Queries of about these sizes keep their hash tables in cache.
WORDS_TO_A_BLOCK = 1_200_000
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


def score(stream: Stream, taken_cores: int = 0) -> tuple[Scores, pa.Table]:
    """The scores, and the rows of `store.evidence`."""
    if stream.settings.history == "seen":
        index = _index(stream, _kinds(stream), stream.pending, np.arange(len(stream)))
        parts = across(lambda lane, block: _judge(lane, stream, index, block), _blocks(stream, taken_cores))
    else:
        parts = _delivered(stream, stream.settings.threshold)
    scores = Scores.blank(len(stream))
    for part in parts:
        scores.record(part.items)
    return scores, _evidence(stream, pa.concat_tables(part.sentences for part in parts).combine_chunks())


def sweep(stream: Stream, thresholds: list[float]) -> list[np.ndarray]:
    """For each threshold, which slots are delivered."""
    kinds, guesses = _kinds(stream), [Guess(stream, threshold) for threshold in thresholds]

    def settle(lane: Lane, group: list[Guess]) -> None:
        # A block is small, so those of several thresholds share the fixed cost of the queries.
        while group := [guess for guess in group if len(guess.pending)]:
            jobs = [guess.next_block() for guess in group]
            sentences, shifts = end_to_end([_sentences(stream, *job) for job in jobs])
            blocks = [block + shift for (block, _), shift in zip(jobs, shifts, strict=True)]
            items = _judge(lane, stream, Index(sentences, kinds), np.concatenate(blocks)).items.sort_by("slot")
            scores = np.split(items["score"].to_numpy(), np.cumsum([len(block) for block in blocks[:-1]], dtype=int))
            for guess, (block, _), own in zip(group, jobs, scores, strict=True):
                guess.correct(block, own)

    across(settle, [guesses[at :: cores()] for at in range(cores())])
    return [guess.is_member for guess in guesses]


def signals(stream: Stream) -> pa.Table:
    """The signals of each pending sentence under `seen` history, with its `document` and `sentence`, for fitting."""
    index = _index(stream, _kinds(stream), stream.pending, np.arange(len(stream)))

    def measure(lane: Lane, block: np.ndarray) -> pa.Table:
        _run(lane, stream, index, block, SIGNAL_STEPS)
        return lane.table("signals")

    rows = pa.concat_tables(across(measure, _blocks(stream)))
    for name in ("document", "sentence"):
        rows = rows.append_column(name, stream.segments[name].take(rows["slot"]))
    return rows.drop_columns("slot")


def _blocks(stream: Stream, taken_cores: int = 0) -> list[np.ndarray]:
    """The pending items in blocks of about equal work, the same number to each core that segmenting has not taken."""
    pending = stream.pending
    words = stream.segments["word_keys"].combine_chunks().offsets.to_numpy()[stream.bounds].astype(np.int64)
    work = np.append(0, np.cumsum(np.diff(words)[pending] + 1))
    return [pending[start:stop] for start, stop in pairwise(even_cuts(work, WORDS_TO_A_BLOCK, taken_cores))]


def _delivered(stream: Stream, threshold: float) -> list[Judged]:
    kinds, guess, parts = _kinds(stream), Guess(stream, threshold), []
    while len(guess.pending):
        block, members = guess.next_block()
        index = _index(stream, kinds, block, members)
        [judged] = across(lambda lane, job: _judge(lane, stream, *job), [(index, block)])
        last = guess.correct(judged.items["slot"].to_numpy(), judged.items["score"].to_numpy())
        parts.append(
            Judged(judged.items.filter(pc.field("slot") <= last), judged.sentences.filter(pc.field("item") <= last))
        )
    return parts


def _judge(lane: Lane, stream: Stream, index: Index, block: np.ndarray) -> Judged:
    _run(lane, stream, index, block, SCORE_STEPS)
    return Judged(lane.numbers("score/default/items"), lane.table("judged"))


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


def _kinds(stream: Stream) -> pa.Table:
    def classify(lane: Lane, words: pa.Table) -> pa.Table:
        lane.give(words=words)
        return lane.fetch("score/default/kinds").combine_chunks()

    return across(classify, [stream.words])[0]


def _index(stream: Stream, kinds: pa.Table, block: np.ndarray, members: np.ndarray) -> Index:
    return Index(_sentences(stream, block, members), kinds)


def _sentences(stream: Stream, block: np.ndarray, members: np.ndarray) -> pa.Table:
    """The sentences of the block and of its history. Here a slot is a sentence's index among the stream's segments.

    A sentence's window is the member sentences from `first` up to `stop`, and there are `history_size` of them.
    """
    bounds = stream.bounds
    low, high = stream.first(block[:1], members)[0], block[-1] + 1
    items = np.arange(low, high)
    is_member, is_wanted = np.isin(items, members, kind="table"), np.isin(items, block, kind="table")
    first = np.maximum(stream.first(items, members), low)
    sizes = np.diff(bounds[low : high + 1])
    before = np.concatenate([[0], np.cumsum(sizes * is_member)])
    of_items = {
        "item": items,
        "first": bounds[first],
        "stop": bounds[items],
        "history_size": before[items - low] - before[first - low],
    }
    segments = stream.segments.slice(bounds[low], bounds[high] - bounds[low])
    rows = pa.table(
        {name: np.repeat(values, sizes).astype(np.int32) for name, values in of_items.items()}
        | {
            "slot": np.arange(bounds[low], bounds[high], dtype=np.int32),
            "is_member": np.repeat(is_member, sizes),
            "length": np.maximum(segments["stop"].to_numpy() - segments["start"].to_numpy(), 1),
            "digest": segments["digest"],
            "word_keys": segments["word_keys"],
        }
    )
    is_used = is_member | is_wanted
    return rows if is_used.all() else rows.filter(pa.array(np.repeat(is_used, sizes)))


def _evidence(stream: Stream, sentences: pa.Table) -> pa.Table:
    own = stream.segments.select(["document", "sentence", "start", "stop"]).take(sentences["slot"])
    rows = own.append_column("score", sentences["score"])
    earlier = sentences["earlier"].combine_chunks()
    offsets = np.concatenate([[0], np.cumsum(pc.list_value_length(earlier).fill_null(0).to_numpy())])
    for name in ("document", "sentence"):
        values = stream.segments[name].take(earlier.flatten()).combine_chunks()
        rows = rows.append_column(f"earlier_{name}s", pa.ListArray.from_arrays(offsets, values))
    return rows
