"""Stop lists compared by how well the segmenter does with each, on a gold segmentation."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import rjieba

from nmsql.errors import NmsqlError
from nmsql.progress import Progress, silent
from nmsql.stopwords.files import JIEBA, NONE, File, Lists, as_paths, read_gold, read_lists, text_of
from nmsql.stopwords.gold import cuts_of
from nmsql.stopwords.model import SAMPLE_CHARACTERS
from nmsql.stopwords.statistics import Statistics, checked
from nmsql.stopwords.trial import Trial, shifted
from nmsql.store.connection import Connection, scratch
from nmsql.table import Table
from nmsql.text.boundary import DATE_UNITS, Thresholds, is_figure, mask
from nmsql.text.normalise import has_han

Lines = dict[int, list[str]]
Rows = list[tuple[Any, ...]]

# A file with at least this many lines gives one in so many to choosing thresholds. Too few would choose by chance.
TUNING_STRIDES = {500: 5, 20: 2}
SWEEP = {"t1": (-4, -3, -2, -1, 0, 1, 2, 4), "t2": (-6, -4, -2, 0, 2, 4), "t3": (-9, -6, -3, 0, 3)}
EXAMPLES = 10


@dataclass(frozen=True)
class Evaluation:
    """The tables are a gold file's rows of the views `stoplist_evaluation`, `stoplist_sweep` and so on."""

    gold: str
    scores: Table
    sweep: Table
    words: Table
    examples: Table
    # How the lines were used, and anything else that a reader of the figures should know.
    notes: list[str]

    def store(self, connection: Connection) -> None:
        """Replace whatever the database holds for this gold file."""
        tables = {"scores": self.scores, "sweep": self.sweep, "words": self.words, "examples": self.examples}
        for name, table in tables.items():
            connection.execute(f"delete from store.stoplist_{name} where gold = ?", [self.gold])
            if len(table):
                connection.execute(
                    f"insert into store.stoplist_{name} by name "
                    "select $gold as gold, unnest(entry) from unnest($rows) as entries (entry)",
                    {"gold": self.gold, "rows": list(table)},
                )


def evaluate_lists(
    gold: File,
    lists: Lists,
    *,
    raw: File | Iterable[File] = (),
    corpus: Sequence[str] = (),
    thresholds: Sequence[float] | None = None,
    estimate: str = "contexts",
    encoding: str | None = None,
    progress: Progress = silent,
) -> Evaluation:
    """Judge stop lists, given as files or as a mapping of names to words, beside no list and jieba.

    The statistics come from the gold text without its spaces, the files `raw` and the texts `corpus`.
    """
    given = None if thresholds is None else checked(thresholds)
    lines = read_gold(gold, encoding)
    named = {NONE: [], **read_lists(lists, encoding)}
    tuning, scored = ({}, lines) if given else _hold_out(lines)
    dates = _joins_dates(tuning)
    notes = [_method(tuning, scored, given)]
    extra = [*corpus, *_raw_lines(raw, encoding, notes)]
    progress("Counting n-grams", 0, None)
    with scratch() as connection:
        judged = mask(["".join(words) for words in lines.values()], dates)
        statistics = Statistics(connection, judged, mask(extra, dates), estimate)
        weightings = {name: statistics.weighting(words) for name, words in named.items()}
    progress("Counting n-grams", 1, 1)

    trial = Trial(scored, statistics, dates)
    tuner = Trial(tuning, statistics, dates) if tuning else None
    segmentations: dict[str, tuple[np.ndarray, tuple[float | None, ...]]] = {}
    sweep, words, examples = Rows(), Rows(), Rows()
    for done, (name, weighting) in enumerate(weightings.items()):
        progress("Judging lists", done, len(weightings))
        strengths = statistics.strengths(weighting)
        chosen = tuner.best_thresholds(strengths) if tuner else given or Thresholds()
        cuts = trial.lattice.merge(strengths, chosen)
        segmentations[name] = cuts, (*chosen, len(weighting.words))
        if name == NONE:
            baseline, centre = cuts, chosen
        for varied, offsets in SWEEP.items():
            sweep += [
                (name, varied, *at, *trial.score(strengths, at).measures) for at in shifted(centre, varied, offsets)
            ]
        effects = sorted(trial.word_effects(weighting, chosen), key=lambda effect: -effect[-1])
        if name != NONE and not effects:
            notes.append(_no_effect(name, weighting.words))
        words += [(name, *effect) for effect in effects]
        examples += [(name, *example) for example in trial.examples(cuts, baseline, EXAMPLES)]
    segmentations[JIEBA] = cuts_of(map(rjieba.cut, trial.texts)), (None,) * 4

    scores = Rows()
    for name, (cuts, settings) in segmentations.items():
        score = trial.gold.score(cuts)
        gain = score.f - trial.gold.score(baseline).f, *trial.gold.gain_interval(cuts, baseline)
        scores.append((name, *score.measures, *gain, *settings, len(scored), score.expected))
    measures, at = ("precision", "recall", "f"), Thresholds._fields
    return Evaluation(
        Path(gold).stem,
        Table(
            ("list", *measures, "gain", "gain_low", "gain_high", *at, "entries", "lines", "words"),
            sorted(scores, key=lambda row: -row[3]),
        ),
        Table(("list", "varied", *at, *measures), sweep),
        Table(("list", "word", "helped", "hurt", "gain"), words),
        Table(("list", "line", "gain", "expected", "without_list", "with_list"), examples),
        notes,
    )


def _hold_out(lines: Lines) -> tuple[Lines, Lines]:
    """The lines that choose thresholds and the lines that are scored. Copies of a line stay on one side."""
    distinct = list(dict.fromkeys("".join(words) for words in lines.values()))
    stride = next((stride for fewest, stride in TUNING_STRIDES.items() if len(distinct) >= fewest), None)
    held = set(distinct[stride - 1 :: stride] if stride else ())
    tuning = {number: words for number, words in lines.items() if "".join(words) in held}
    return tuning, {number: words for number, words in lines.items() if number not in tuning}


def _joins_dates(lines: Lines) -> bool:
    """Whether these lines write 2001年 more often than 2001 年. Standards differ, and no statistic can tell."""
    units = set(DATE_UNITS)
    joined = sum(word[-1] in units and bool(is_figure(word[:-1])) for words in lines.values() for word in words)
    apart = sum(unit in units and bool(is_figure(word)) for words in lines.values() for word, unit in pairwise(words))
    return joined > apart


def _method(tuning: Lines, scored: Lines, given: Thresholds | None) -> str:
    if tuning:
        return f"Scored on {len(scored):,} lines. Each list's thresholds were chosen on {len(tuning):,} others."
    if given:
        return "Scored on every line, at the thresholds given."
    return "Scored on every line, at the default thresholds: there are too few to choose others on."


def _no_effect(name: str, words: list[str]) -> str:
    if not words:
        return f"{name} has no entry of one to four Chinese characters, so it is the same as no list."
    return f"No word of {name} makes a difference. If it does not hold {'、'.join(words[:5])}, name its --encoding."


def _raw_lines(raw: File | Iterable[File], encoding: str | None, notes: list[str]) -> list[str]:
    """Lines of plain text without white space, as the gold text is, so that a segmented file serves too."""
    lines: list[str] = []
    for path in as_paths(raw):
        text = text_of(path, encoding)
        if not has_han(text):
            raise NmsqlError(f"{path} has no Chinese text. --raw takes plain text; --encoding names its encoding.")
        lines += ("".join(line.split()) for line in text.splitlines())
    size = sum(map(len, lines))
    if size <= SAMPLE_CHARACTERS:
        return lines
    notes.append(f"The raw text has {size:,} characters. About {SAMPLE_CHARACTERS:,}, evenly spread, were counted.")
    text, piece = "\n".join(lines), 1000
    return [text[start : start + piece] for start in range(0, len(text), piece * size // SAMPLE_CHARACTERS)]
