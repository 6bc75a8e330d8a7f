"""The segmenter and the scorer against plain transcriptions of the paper and of the bakeoff's rules."""

import math
import random
from collections import defaultdict
from itertools import pairwise

import numpy as np
import pytest

from nmsql.stopwords.gold import Gold, cuts_of
from nmsql.stopwords.statistics import Statistics
from nmsql.stopwords.trial import Trial
from nmsql.store.connection import scratch
from nmsql.text.boundary import BoundarySegmenter, Thresholds, freeze, mask

LETTERS = "的和了中国改革发展𠮷"


def random_lines(rng, count=60):
    vocabulary = ["".join(rng.choices(LETTERS, k=rng.choice([1, 1, 2, 2, 3, 4]))) for _ in range(25)]
    vocabulary += ["，", "哈哈哈哈哈"]
    return [rng.choices(vocabulary, k=rng.randint(1, 12)) for _ in range(count)], vocabulary


def plain_information(texts, estimate):
    runs = [run for text in texts for run in text.split("，")]
    before, after = defaultdict(list), defaultdict(list)
    for run in runs if estimate == "frequency" else set(runs):
        for start in range(len(run)):
            for stop in range(start + 1, min(start + 4, len(run)) + 1):
                before[run[start:stop]].append(run[start - 1] if start else object())
                after[run[start:stop]].append(run[stop] if stop < len(run) else object())

    def probabilities(weight):
        totals = {size: math.fsum(weight(gram) for gram in before if len(gram) == size) for size in range(1, 5)}
        return {gram: weight(gram) / totals[len(gram)] for gram in before}

    if estimate == "frequency":
        head = tail = whole = probabilities(lambda gram: len(before[gram]))
    else:
        head = probabilities(lambda gram: len(set(after[gram])))
        tail = probabilities(lambda gram: len(set(before[gram])))
        whole = probabilities(lambda gram: math.sqrt(len(set(before[gram])) * len(set(after[gram]))) - 0.75)
    return {
        (gram[:split], gram[split:]): round(math.log2(whole[gram] / (head[gram[:split]] * tail[gram[split:]])), 9)
        for gram in whole
        for split in range(1, len(gram))
    }


def plain_factor(gram, stop_words):
    if gram in stop_words:
        return 1.5
    return 0.5 if any(word in gram for word in stop_words) else 1


def plain_cut(text, information, stop_words, thresholds):
    words = list(text)
    for size, threshold in zip((2, 3, 4), thresholds, strict=True):
        while True:
            pairs = [
                (information[left, right] * plain_factor(left + right, stop_words), -index)
                for index, (left, right) in enumerate(pairwise(words))
                if len(left + right) == size and (left, right) in information
            ]
            if not pairs or max(pairs)[0] < threshold:
                break
            index = -max(pairs)[1]
            words[index : index + 2] = [words[index] + words[index + 1]]
    return words


def plain_spans(lines):
    return {
        (number, len("".join(line[:index])), word)
        for number, line in enumerate(lines)
        for index, word in enumerate(line)
    }


def segmenter(texts, stop_words=(), thresholds=(3, 10, 18), estimate="contexts", extra=()):
    thresholds = Thresholds(*thresholds)
    with scratch(1) as connection:
        statistics = Statistics(connection, mask(texts), mask(extra), estimate, lowest=thresholds)
        strengths = statistics.strengths(statistics.weighting(stop_words))
    return BoundarySegmenter(freeze(statistics.grams, strengths, thresholds, stop_words))


@pytest.mark.parametrize("estimate", ["frequency", "contexts"])
@pytest.mark.parametrize("seed", range(8))
def test_segmenter_agrees_with_the_papers_algorithm(seed, estimate):
    rng = random.Random(seed)
    lines, vocabulary = random_lines(rng)
    texts = ["".join(line) for line in lines]
    judged, extra = texts[:40], texts[40:]
    stop_words = rng.sample(vocabulary, seed)
    thresholds = [rng.choice([0, 0.3, 0.8]) for _ in range(3)]
    information = plain_information(texts, estimate)

    expected = [plain_cut(text, information, stop_words, thresholds) for text in judged]

    assert list(map(segmenter(judged, stop_words, thresholds, estimate, extra).cut, judged)) == expected
    assert {len(word) for words in expected for word in words} == {1, 2, 3, 4}


@pytest.mark.parametrize("estimate", ["frequency", "contexts"])
def test_mutual_information_agrees_with_the_equations(estimate):
    texts = ["".join(line) for line in random_lines(random.Random(1))[0]]
    with scratch(1) as connection:
        statistics = Statistics(connection, mask(texts), estimate=estimate)
    found = {
        (gram[:split], gram[split:]): row[split - 1]
        for gram, row in zip(statistics.grams.tolist(), statistics.information, strict=True)
        for split in range(1, len(gram))
        if row[split - 1] > 0
    }
    assert found == pytest.approx({pair: bits for pair, bits in plain_information(texts, estimate).items() if bits > 0})


def test_a_pair_exactly_at_the_threshold_merges():
    # P(甲乙) = 1 and P(甲) = P(乙) = 1/2, which is two bits.
    assert segmenter(["甲乙"], thresholds=(2, 9, 9), estimate="frequency").cut("甲乙") == ["甲乙"]
    assert segmenter(["甲乙"], thresholds=(2.001, 9, 9), estimate="frequency").cut("甲乙") == ["甲", "乙"]


def test_a_stop_word_that_contains_another_is_strengthened():
    assert segmenter(["但是"], ["是"], (2, 9, 9), "frequency").cut("但是") == ["但", "是"]
    assert segmenter(["但是"], ["是", "但是"], (3, 9, 9), "frequency").cut("但是") == ["但是"]


@pytest.mark.parametrize("seed", range(10))
def test_scorer_counts_words_with_both_ends_right(seed):
    rng = random.Random(seed)
    lines, _ = random_lines(rng)
    guesses = ["".join(letter + rng.choice(["", " "]) for letter in "".join(line)).split() for line in lines]
    expected, guessed = plain_spans(lines), plain_spans(guesses)
    precision, recall = len(expected & guessed) / len(guessed), len(expected & guessed) / len(expected)

    measures = Gold.of(lines).score(cuts_of(guesses)).measures

    assert measures == pytest.approx((precision, recall, 2 * precision * recall / (precision + recall)))


def test_gain_interval_tells_a_steady_gain_from_one_lucky_line():
    lines, wrong = [["甲", "乙丙"]] * 50, [["甲乙", "丙"]] * 50
    gold = Gold.of(lines)
    assert gold.gain_interval(cuts_of(lines), cuts_of(wrong)) == (1, 1)
    low, high = gold.gain_interval(cuts_of(lines[:1] + wrong[1:]), cuts_of(wrong))
    assert low == 0 < high


@pytest.mark.parametrize("seed", range(4))
def test_a_words_effect_is_that_of_evaluating_the_list_without_it(seed):
    rng = random.Random(seed)
    lines, vocabulary = random_lines(rng)
    stop_words, thresholds = set(rng.sample(vocabulary, 10)), Thresholds(0.3, 0.8, 0.8)
    with scratch(1) as connection:
        statistics = Statistics(connection, mask(["".join(line) for line in lines]))
        trial = Trial(dict(enumerate(lines)), statistics, dates=False)
        effects = {word: rest for word, *rest in trial.word_effects(statistics.weighting(stop_words), thresholds)}

        def outcome(words):
            cuts = trial.lattice.merge(statistics.strengths(statistics.weighting(words)), thresholds)
            return trial.gold.found(cuts), trial.gold.score(cuts).f

        found, f = outcome(stop_words)
        for word in stop_words:
            found_without, f_without = outcome(stop_words - {word})
            expected = [np.sum(found & ~found_without), np.sum(found_without & ~found), f - f_without]
            assert effects.get(word, [0, 0, 0]) == pytest.approx(expected)
    assert effects


@pytest.mark.parametrize(
    "spaced",
    [
        "涨|3.5%|至|1,200万|元",
        "第3|届|WTO|和|５Ｇ|与|iPhone15",
        "百分之三十|的|二○○一|年",
        "he|  |didn't| |——|café|……|1|,|2",
        "|\n|-|😀|\x00",
    ],
)
def test_figures_latin_words_and_punctuation_need_no_statistics(spaced):
    words = [word for word in spaced.split("|") if word]
    assert segmenter([]).cut("".join(words)) == words


def test_words_spell_any_text():
    rng = random.Random(0)
    texts = ["".join(rng.choices(LETTERS + "一二第年12.,%aZ |-\n\t。😀", k=rng.randrange(30))) for _ in range(300)]
    cutter = segmenter(texts, thresholds=(0, 0, 0))
    assert ["".join(cutter.cut(text)) for text in texts] == texts


def test_tags_let_the_stop_list_stand_in_for_a_part_of_speech_rule():
    cutter = segmenter([], ["的"])
    assert [cutter.tag(word) for word in ["的", "中国", "25%", "二十", "WTO", "。", " "]] == [*"unmm", "eng", "x", "x"]
