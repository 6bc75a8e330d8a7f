"""However rows arrive, the scores are those of one load."""

import random
from itertools import pairwise

import pytest
from store.living import column, day, scores, story, stream

from nmsql import Database

RUNS = {
    f"{profile} {level} {history}": {"profile": profile, "level": level, "history": history, "window": 4}
    for profile in ("default", "paper")
    for level in ("document", "sentence")
    for history in ("seen", "delivered")
} | {
    "default within": {"within": "9d"},
    "default all": {"window": "all"},
    "paper within": {"profile": "paper", "within": "9d"},
}


def one_load(path, rows, run):
    database = Database(path)
    database.ingest(rows)
    database.score(**RUNS[run])
    return scores(database)


@pytest.mark.parametrize("run", RUNS)
def test_any_split_in_any_order_with_edits_and_removals_equals_one_load(tmp_path, run):
    chance = random.Random(run)
    rows = stream(run, 40)
    chance.shuffle(rows)
    cuts = [0, *sorted(chance.sample(range(5, 40), 3)), 40]
    database, held = Database(tmp_path / "pieces.duckdb"), {}
    for step, (start, stop) in enumerate(pairwise(cuts)):
        piece = rows[start:stop]
        if held:
            edited, moved, removed = chance.sample(sorted(held), 3)
            database.remove(id=held.pop(removed)["id"])
            later = day(chance.randrange(40) + step / 10)
            piece += [held[edited] | {"text": story(chance)}, held[moved] | {"time": later}]
        database.ingest(piece)
        held |= {row["id"]: row for row in piece}
        if step != 1:  # Changes may pile up between two scorings.
            database.score(**RUNS[run])
    assert scores(database) == one_load(tmp_path / "whole.duckdb", list(held.values()), run)
    assert len(set(column(database, "select is_novel from novelty"))) == 2


@pytest.mark.parametrize("run", RUNS)
def test_later_items_never_change_an_earlier_score(tmp_path, run):
    rows = stream(f"later {run}", 40)
    database = Database(tmp_path / "grown.duckdb")
    database.ingest(rows[:25])
    database.score(**RUNS[run])
    early = scores(database)
    database.ingest(rows[25:])
    database.score()
    whole = one_load(tmp_path / "whole.duckdb", rows, run)
    assert early and set(early) < set(whole)
    assert scores(database) == whole
