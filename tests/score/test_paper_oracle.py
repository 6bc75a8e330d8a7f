"""The SQL against the paper's method written out in plain Python."""

import math
import random
from collections import Counter
from datetime import datetime, timedelta

import pytest

from nmsql import Database
from nmsql.score import batches, paper, replay, runs
from nmsql.score.paper import matrix, sharing, vectors

WORDS = [f"w{number}" for number in range(40)]


def stream(seed, size, topics):
    """Few words and short items, so that there are copies, ties with round thresholds, and items with no terms."""
    chance, rows, time = random.Random(seed), [], datetime(2025, 1, 1)
    for number in range(size):
        vocabulary = WORDS[: chance.choice([3, 8, 40])]
        text = " ".join(chance.choices(vocabulary, k=chance.randint(0, 6))) or "the"
        if rows and chance.random() < (0.9 if number // 40 % 3 == 1 else 0.1):
            text = chance.choice(rows[-30:])["text"]
        time += timedelta(minutes=chance.choice([0, 10, 30]))
        rows.append({"id": f"d{number}", "topic": f"t{chance.randrange(topics)}", "time": time, "text": text})
    return rows


def cosine(one, other):
    length = math.hypot(*one.values()) * math.hypot(*other.values())
    return sum(count * other[word] for word, count in one.items()) / length if length else 0


def oracle(rows, history, window, threshold, within=None):
    """Each id's score, verdict and match."""
    kept, results = {}, {}
    for row in rows:
        vector = Counter(word for word in row["text"].split() if word != "the")
        earlier = kept.setdefault(row["topic"], [])
        visible = earlier if window == "all" else earlier[-window:]
        cosines = {
            id: cosine(vector, other) for id, time, other in visible if not within or row["time"] - time <= within
        }
        best = max(cosines.values(), default=0)
        match = next((id for id, value in cosines.items() if value > best - 1e-12), None) if best else None
        is_novel = 1 - best > threshold + 1e-9
        results[row["id"]] = (1 - best, is_novel, match)
        if is_novel or history == "seen":
            earlier.append((row["id"], row["time"], vector))
    return results


@pytest.fixture(params=["one block", "tiny blocks and batches"])
def database(request, tmp_path, monkeypatch):
    if request.param != "one block":
        monkeypatch.setattr(matrix, "BLOCK_WORK", 200)
        monkeypatch.setattr(sharing, "POSTINGS_AT_ONCE", 50)
        monkeypatch.setattr(sharing, "POSTINGS_TO_A_SORT", 20)
        monkeypatch.setattr(batches, "BATCH_BYTES", 6000)
    return Database(tmp_path / "test.duckdb")


def assert_agrees(database, expected):
    found = database.query("select id, score, is_novel, match_id, is_exact from novelty").rows
    assert len(found) == len(expected)
    for id, score, is_novel, match, is_exact in found:
        assert is_exact
        assert (score, is_novel, match) == (pytest.approx(expected[id][0], abs=1e-9), *expected[id][1:]), id


@pytest.mark.parametrize("history", ["seen", "delivered"])
@pytest.mark.parametrize("seed", range(3))
def test_scores_verdicts_and_matches_equal_the_oracle(database, history, seed):
    rows = stream(seed, 300, topics=[1, 3, 40][seed])
    database.ingest(rows)
    for window, threshold in [(1, 0.5), (2, 0), (3, 0.45), (16, 0.5), (17, 0.85), (60, 1), ("all", 0.25)]:
        database.score(profile="paper", history=history, window=window, threshold=threshold)
        assert_agrees(database, oracle(rows, history, window, threshold))


@pytest.mark.parametrize("history", ["seen", "delivered"])
@pytest.mark.parametrize("window", [4, "all"])
def test_a_time_limit_equals_the_oracle(database, history, window):
    rows = stream(5, 300, topics=2)
    database.ingest(rows)
    database.score(profile="paper", history=history, window=window, within="3h")
    assert_agrees(database, oracle(rows, history, window, 0.45, timedelta(hours=3)))


def rows_of(texts):
    return [{"id": f"d{at}", "topic": "t", "time": datetime(2025, 1, 1), "text": text} for at, text in enumerate(texts)]


@pytest.mark.parametrize("history", ["seen", "delivered"])
def test_items_that_mostly_share_one_word_or_none_equal_the_oracle(database, history):
    chance = random.Random(4)
    items = (chance.sample(range(3000), chance.randint(1, 20)) for _ in range(400))
    rows = rows_of(" ".join(f"w{word} " * chance.choice([1, 1, 1, 2, 4]) for word in words) for words in items)
    database.ingest(rows)
    database.score(profile="paper", history=history, window=150)
    assert_agrees(database, oracle(rows, history, 150, 0.45))


@pytest.mark.parametrize("most", [1500, 70_001])
def test_counts_too_large_for_short_keys_or_single_precision_equal_the_oracle(database, most):
    chance = random.Random(most)
    counts = ([chance.randint(0, most if at % 9 == 0 else 9) for _ in range(4)] for at in range(45))
    rows = rows_of("w9 " + "".join(f"w{word} " * count for word, count in enumerate(each)) for each in counts)
    database.ingest(rows)
    database.score(profile="paper", history="seen", window=30)
    assert_agrees(database, oracle(rows, "seen", 30, 0.45))


def test_topics_that_each_have_a_history_continue_side_by_side(database):
    rows = stream(3, 1500, topics=4)
    for part in (rows[:400], rows[400:]):
        database.ingest(part)
        database.score(profile="paper", window=70, threshold=0.2)
    assert_agrees(database, oracle(rows, "delivered", 70, 0.2))


def test_a_long_run_of_repeats_does_not_push_out_what_was_delivered(database):
    texts = ["w1 w2", "w3 w4", *["w3 w4"] * 700, "w1 w2", "w5", "w1 w2"]
    rows = rows_of(texts)
    database.ingest(rows)
    database.score(profile="paper", window=2)
    expected = oracle(rows, "delivered", 2, 0.45)
    assert [expected[id][1] for id in ("d702", "d704")] == [False, True]
    assert_agrees(database, expected)


@pytest.mark.parametrize("history", ["seen", "delivered"])
@pytest.mark.parametrize("threshold", [0, 0.2, 0.5])
def test_with_no_window_verdicts_stay_exact_and_bounds_are_marked(database, monkeypatch, history, threshold):
    monkeypatch.setattr(vectors, "EXACT_DOCUMENTS", 20)
    rows = stream(7, 400, topics=2)
    for part in (rows[:250], rows[250:]):
        database.ingest(part)
        database.score(profile="paper", history=history, window="all", threshold=threshold)
    expected = oracle(rows, history, "all", threshold)
    found = database.query("from novelty")
    assert not all(found.column("is_exact"))
    for row in found:
        score, is_novel, match = expected[row["id"]]
        assert row["is_novel"] == is_novel
        if row["is_exact"]:
            assert (row["score"], row["match_id"]) == (pytest.approx(score, abs=1e-9), match)
        else:
            assert is_novel and row["score"] >= score
    assert database.runs()[0]["highest_threshold"] == threshold


def long_stream(seed):
    """Long items with little in common, and rewrites of them that land on both sides of any threshold."""
    chance, texts = random.Random(seed), []
    for _ in range(250):
        words = [f"w{int(chance.paretovariate(0.1)) % 3000}" for _ in range(chance.choice([5, 20, 90]))]
        if texts and chance.random() < 0.4:
            words = words[: chance.randint(0, 6)] + [word for word in chance.choice(texts) if chance.random() < 0.9]
        texts.append(words or ["w0"])
    time = datetime(2025, 1, 1)
    return [{"id": f"d{at}", "topic": "t", "time": time, "text": " ".join(words)} for at, words in enumerate(texts)]


@pytest.mark.parametrize("history", ["seen", "delivered"])
def test_a_distant_best_match_is_still_exact(database, history):
    rows = long_stream(1)
    database.ingest(rows)
    database.score(profile="paper", history=history, window=25)
    expected = oracle(rows, history, 25, 0.45)
    assert sum(1 - paper.LIKELY_COSINE < score < 1 for score, _, _ in expected.values()) > 20
    assert_agrees(database, expected)


@pytest.mark.parametrize("threshold", [0.1, 0.3, 0.7])
def test_with_no_window_no_rewrite_of_a_long_item_is_missed(database, monkeypatch, threshold):
    monkeypatch.setattr(vectors, "EXACT_DOCUMENTS", 0)
    rows = long_stream(2)
    database.ingest(rows)
    database.score(profile="paper", history="seen", window="all", threshold=threshold)
    expected = oracle(rows, "seen", "all", threshold)
    repeats = {id: match for id, (_, is_novel, match) in expected.items() if not is_novel}
    assert len(repeats) > 20
    assert dict(database.query("select id, match_id from novelty where not is_novel").rows) == repeats


@pytest.mark.parametrize("window", [1, 5, 40, "all"])
def test_each_threshold_of_a_sweep_has_its_own_history(database, window):
    rows = [row | {"novel": 1} for row in stream(9, 300, topics=2)]
    thresholds = [0.05, 0.25, 0.5, 0.75, 0.95]
    database.ingest(rows)
    database.score(profile="paper", window=window)
    with database._reading() as connection:
        verdicts = replay.verdicts(connection, runs.find(connection, None), thresholds).to_pylist()
        ids = dict(connection.execute("select document, id from store.documents").fetchall())
    for threshold in thresholds:
        found = {ids[row["document"]]: row["is_novel"] for row in verdicts if row["threshold"] == threshold}
        assert found == {id: result[1] for id, result in oracle(rows, "delivered", window, threshold).items()}
