"""How the default profile finds neighbours, against plain Python."""

import math
import random

import pytest

from nmsql import Database
from nmsql.score import batches, default, replay, runs
from nmsql.score.default import guessing, index, judging

# Plain words that are their own stems, so that every term has the same prior.
WORDS = [f"{one}o{other}k" for one in "bdfgjklmpv" for other in "bdfgjklmpv"]


def stream(seed, size, topics):
    """Fresh items, copies, and copies with a word changed."""
    chance, rows = random.Random(seed), []
    for number in range(size):
        words = chance.sample(WORDS[: chance.choice([12, 100])], chance.randint(1, 9))
        if rows and chance.random() < 0.4:
            words = chance.choice(rows[-40:])["text"].split() + words[: chance.randint(0, 1)]
        rows.append({"id": f"d{number}", "topic": f"t{chance.randrange(topics)}", "text": " ".join(words)})
    return rows


def cosines(row, window):
    terms = {other["id"]: set(other["text"].split()) for other in window}
    weights = {
        term: math.log((len(window) + 3) / (sum(term in held for held in terms.values()) + 0.5))
        for term in row["text"].split()
    }
    length = math.hypot(*weights.values())
    return {id: sum(weights.get(term, 0) for term in held) / length / len(held) ** 0.5 for id, held in terms.items()}


def results(database):
    return {
        row["id"]: row for row in database.query("select id, score, is_novel, is_exact, match_id, cosine from novelty")
    }


@pytest.mark.parametrize("history", ["seen", "delivered"])
@pytest.mark.parametrize(("window", "topics"), [(1, 1), (3, 4), (8, 2), (50, 1)])
def test_a_match_is_in_the_window_at_the_oracles_cosine(database, history, window, topics):
    rows = stream(window, 90, topics)
    database.ingest(rows)
    database.score(history=history, window=window)
    found, kept = results(database), {}
    for row in rows:
        result, earlier = found[row["id"]], kept.setdefault(row["topic"], [])
        expected = cosines(row, earlier[-window:])
        if twins := [other["id"] for other in earlier[-window:] if other["text"] == row["text"]]:
            assert (result["score"], result["match_id"]) == (0, twins[0])
        elif result["match_id"]:
            assert result["cosine"] == pytest.approx(expected[result["match_id"]], abs=1e-8)
            if max(expected.values()) > 0.7:
                assert result["cosine"] == pytest.approx(max(expected.values()), abs=1e-8)
        else:
            assert result["score"] == 1 and max(expected.values(), default=0) < 0.7
        if result["is_novel"] or history == "seen":
            earlier.append(row)


@pytest.mark.parametrize("options", [{"window": 20}, {"window": "all"}, {"window": 5, "history": "delivered"}])
def test_blocks_and_batches_leave_no_mark(tmp_path, monkeypatch, options):
    def scored(name):
        database = Database(tmp_path / name)
        database.ingest(stream(1, 80, topics=2))
        database.score(**options)
        return results(database)

    whole = scored("whole.duckdb")
    monkeypatch.setattr(batches, "BATCH_BYTES", 6000)
    monkeypatch.setattr(default, "WORDS_TO_A_BLOCK", 100)
    monkeypatch.setattr(judging, "PROPOSALS_TO_A_QUERY", 60)
    monkeypatch.setattr(index, "SENTENCES_AT_ONCE", 3)
    monkeypatch.setattr(guessing, "GUESSED_AT_ONCE", 9)
    assert scored("pieces.duckdb") == whole


def test_with_no_window_a_copy_is_found_however_old_and_a_cut_search_is_marked(database, monkeypatch):
    monkeypatch.setattr(judging, "MOST_PROPOSED", 10)
    rows = stream(2, 300, topics=1)
    database.ingest([*rows, rows[0] | {"id": "copy"}])
    database.score(window=len(rows) + 1)
    full = results(database)
    database.score(window="all")
    found = results(database)
    assert (found["copy"]["score"], found["copy"]["match_id"]) == (0, "d0")
    assert {row["is_exact"] for row in found.values()} == {True, False}
    assert all(row == full[id] for id, row in found.items() if row["is_exact"])


@pytest.mark.parametrize("window", [3, 40])
def test_a_sweep_gives_each_threshold_the_verdicts_of_its_own_run(database, monkeypatch, window):
    monkeypatch.setattr(guessing, "GUESSED_AT_ONCE", 25)
    rows, thresholds = stream(3, 70, topics=2), [0.05, 0.3, 0.55, 0.8, 0.95]
    for row, other in zip(rows[1::5], rows[::5], strict=True):
        row["text"] += f"!\n{other['text']}"
    database.ingest([row | {"novel": 1} for row in rows])
    database.score(history="delivered", window=window)
    with database._reading() as connection:
        verdicts = replay.verdicts(connection, runs.find(connection, None), thresholds).to_pylist()
        ids = dict(connection.execute("select document, id from store.documents").fetchall())
    for threshold in thresholds:
        database.score(threshold=threshold)
        found = {ids[row["document"]]: row["is_novel"] for row in verdicts if row["threshold"] == threshold}
        assert found == {id: row["is_novel"] for id, row in results(database).items()}
