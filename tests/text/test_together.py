"""Texts are read many at a time, by short cuts. None of that may change what a text alone would give."""

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.stem.porter import PorterStemmer

from nmsql.text import porter, sentences, tokens
from nmsql.text.recipe import Recipe, analyser
from nmsql.text.words import SEPARATOR, Words

PIECES = ["央行", "宣布", "降息", "三", "亿", "龘", "。", "，", "rates ", "Fed", " cut", "3.5", "%", "-", ".", "é"]
SPACES = [" ", "\n", "\r", "\t", "\x1d", "\x1e", "\x1f", "\x85", "\u3000", "\u2028"]
texts = st.lists(st.sampled_from(PIECES + SPACES), max_size=8).map("".join)
quick = settings(max_examples=200, derandomize=True, deadline=None)


@pytest.mark.parametrize("is_paper", [True, False])
@quick
@given(st.lists(texts, min_size=1, max_size=6))
def test_texts_have_the_same_words_together_as_alone(is_paper, together):
    reader = analyser(Recipe(is_paper, by_sentence=True))
    normalised = list(map(reader.normalise, together))
    words, numbers, bounds = Words(reader).of(normalised)
    for at, text in enumerate(normalised):
        alone = [reader.describe(token, text) for token in tokens.split(*reader.cut([text]))]
        found = words.take(numbers[bounds[at] : bounds[at + 1]]).to_pylist()
        assert found == [SEPARATOR.join((tag, term, word)) for word, tag, term in alone if term]


@quick
@given(texts.filter(bool))
def test_a_text_that_is_plainly_one_sentence_splits_into_itself(text):
    if sentences.is_plainly_one(pa.chunked_array([[text]]))[0]:
        assert sentences.split(text) == [(0, len(text))]


def test_headlines_are_plainly_one_sentence():
    assert sentences.is_plainly_one(pa.chunked_array([["央行宣布降息。", "Fed cuts rates"]])).all()


def test_every_ending_is_stemmed_as_nltk_stems_it():
    letters = "abcdefghijklmnopqrstuvwxyz"
    words = [f"Generat{one}{two}{three}" for one in "aeiot" for two in letters for three in letters]
    words += ["generator", "adoption", "formalism", "dying", "howe"]
    assert list(map(porter.stemmer(), words)) == list(map(PorterStemmer().stem, words))
