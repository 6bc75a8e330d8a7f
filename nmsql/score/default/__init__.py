"""The default score: cosine finds each sentence's neighbours, and signals judge what they leave unsaid."""

from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nmsql.lists import offsets
from nmsql.score.default.guessing import Guess, end_to_end
from nmsql.score.default.index import Index
from nmsql.score.default.judging import Judged, judge, measure
from nmsql.score.lanes import Lane, across, even_cuts
from nmsql.score.stream import Scores, Stream
from nmsql.score.workers import cores

# A block of this size makes the fixed cost of its queries small.
WORDS_TO_A_BLOCK = 1_200_000


def score(stream: Stream, taken_cores: int = 0) -> tuple[Scores, pa.Table]:
    """The scores, and the rows of `store.evidence`."""
    if stream.settings.history == "seen":
        index = _index(stream, _kinds(stream), stream.pending, np.arange(len(stream)))
        parts = across(lambda lane, block: judge(lane, stream, index, block), _blocks(stream, taken_cores))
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
            items = judge(lane, stream, Index(sentences, kinds), np.concatenate(blocks)).items.sort_by("slot")
            scores = np.split(items["score"].to_numpy(), np.cumsum([len(block) for block in blocks[:-1]], dtype=int))
            for guess, (block, _), own in zip(group, jobs, scores, strict=True):
                guess.correct(block, own)

    across(settle, [guesses[at :: cores()] for at in range(cores())])
    return [guess.is_member for guess in guesses]


def signals(stream: Stream) -> pa.Table:
    """The signals of each pending sentence under `seen` history, with its `document` and `sentence`, for fitting."""
    index = _index(stream, _kinds(stream), stream.pending, np.arange(len(stream)))
    rows = pa.concat_tables(across(lambda lane, block: measure(lane, stream, index, block), _blocks(stream)))
    for name in ("document", "sentence"):
        rows = rows.append_column(name, stream.segments[name].take(rows["slot"]))
    return rows.drop_columns("slot")


def _blocks(stream: Stream, taken_cores: int = 0) -> list[np.ndarray]:
    """The pending items in blocks of about equal work, the same number to each core that segmenting has not taken."""
    pending = stream.pending
    words = stream.segments["word_keys"].combine_chunks().offsets.to_numpy()[stream.bounds].astype(np.int64)
    work = offsets(np.diff(words)[pending] + 1)
    return [pending[start:stop] for start, stop in pairwise(even_cuts(work, WORDS_TO_A_BLOCK, taken_cores))]


def _delivered(stream: Stream, threshold: float) -> list[Judged]:
    kinds, guess, parts = _kinds(stream), Guess(stream, threshold), []
    while len(guess.pending):
        block, members = guess.next_block()
        index = _index(stream, kinds, block, members)
        [judged] = across(lambda lane, job: judge(lane, stream, *job), [(index, block)])
        last = guess.correct(judged.items["slot"].to_numpy(), judged.items["score"].to_numpy())
        parts.append(
            Judged(judged.items.filter(pc.field("slot") <= last), judged.sentences.filter(pc.field("item") <= last))
        )
    return parts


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
    before = offsets(sizes * is_member)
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
    bounds = offsets(pc.list_value_length(earlier).fill_null(0).to_numpy())
    for name in ("document", "sentence"):
        values = stream.segments[name].take(earlier.flatten()).combine_chunks()
        rows = rows.append_column(f"earlier_{name}s", pa.ListArray.from_arrays(bounds, values))
    return rows
