"""What the demo and the stop-list evaluation take for granted about the shipped data."""

import csv
import json
import re
from collections import Counter
from datetime import datetime
from urllib.parse import urlsplit

import pytest

from nmsql.resources import data_lines, data_path
from nmsql.text.sentences import split

each_language = pytest.mark.parametrize("language", ["zh", "en"])


def documents(language):
    return [json.loads(line) for line in data_lines(f"demo/{language}.jsonl")]


def sentences(document):
    text = document["text"]
    return {f"{document['id']}:{n}": text[start:stop] for n, (start, stop) in enumerate(split(text))}


@pytest.fixture(scope="module")
def label_rows():
    with data_path("demo/labels.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def labels(label_rows):
    return {row["id"]: int(row["novel"]) for row in label_rows}


@each_language
def test_the_corpus_has_enough_news_and_enough_repeats(language, labels):
    corpus = documents(language)
    verdicts = [labels[key] for document in corpus for key in sentences(document)]
    assert len({document["topic"] for document in corpus}) >= 6
    assert len({document["source"] for document in corpus}) >= 5
    assert len(verdicts) >= 320
    assert 0.35 < verdicts.count(0) / len(verdicts) < 0.45
    assert 0.25 < sum(not document["novel"] for document in corpus) / len(corpus) < 0.35


@each_language
def test_documents_are_short_in_time_order_and_link_only_to_example_domains(language):
    corpus = documents(language)
    times = [datetime.fromisoformat(document["time"]) for document in corpus]
    assert times == sorted(times)
    assert len({(document["topic"], document["time"]) for document in corpus}) == len(corpus)
    for document in corpus:
        assert list(document) == ["id", "topic", "time", "source", "title", "url", "text", "novel"]
        assert 2 <= len(sentences(document)) <= 6
        assert urlsplit(document["url"]).hostname.endswith((".example.com", ".example.org", ".example.net"))


def test_the_languages_are_parallel_under_different_topic_names(labels):
    topics = set()
    for chinese, english in zip(documents("zh"), documents("en"), strict=True):
        assert english["id"] == chinese["id"].replace("zh-", "en-", 1)
        assert english["time"] == chinese["time"]
        assert [labels[key] for key in sentences(english)] == [labels[key] for key in sentences(chinese)]
        topics.add((chinese["topic"], english["topic"]))
    assert len({name for pair in topics for name in pair}) == 2 * len(topics)


def test_each_sentence_that_the_splitter_finds_has_one_label(label_rows):
    corpus = documents("zh") + documents("en")
    found = [(document["topic"], key) for document in corpus for key in sentences(document)]
    assert len(set(found)) == len(found)
    assert Counter((row["topic"], row["id"]) for row in label_rows) == Counter(found)
    assert {row["novel"] for row in label_rows} == {"0", "1"}


@each_language
def test_a_document_is_novel_when_any_of_its_sentences_is(language, labels):
    for document in documents(language):
        assert document["novel"] == max(labels[key] for key in sentences(document)), document["id"]


@each_language
def test_a_topic_opens_with_news_and_a_reprint_is_never_news(language, labels):
    said = {}
    for document in documents(language):
        earlier = said.setdefault(document["topic"], set())
        for key, text in sentences(document).items():
            if not earlier:
                assert labels[key] == 1, key
            if text in earlier:
                assert labels[key] == 0, key
            earlier.add(text)


def test_the_gold_segmentation_holds_distinct_sentences_of_the_corpus():
    corpus = {text for document in documents("zh") for text in sentences(document).values()}
    gold = [line.replace(" ", "") for line in data_lines("demo/gold-zh.txt")]
    assert len(set(gold)) == len(gold) >= 200
    assert set(gold) <= corpus


@pytest.mark.parametrize(
    ("language", "spelling", "news"),
    [
        ("en", "[a-z]+", "^(no|not|nor|never|neither|none|without|one|two|first|up|down|above|below|over|under)$"),
        ("zh", "[\u4e00-\u9fff]+", "[不没无未非否一二两三四五六七八九十百千万亿上下]"),
    ],
)
def test_stop_lists_spare_negations_figures_and_directions(language, spelling, news):
    words = data_lines(f"stopwords/{language}.txt")
    assert len(set(words)) == len(words) >= 200
    assert [word for word in words if not re.fullmatch(spelling, word) or re.search(news, word)] == []
