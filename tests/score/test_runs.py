"""What a run keeps and what it does again when its settings change."""

import duckdb
import pytest

from nmsql import NmsqlError
from nmsql.score import runs, segmenting

TEXTS = ["央行下调利率。股市上涨。", "央行下调利率。", "The port strike has ended.", "股市上涨。"]


@pytest.fixture
def database(database):
    database.ingest(TEXTS)
    return database


def test_options_left_out_are_kept_and_another_profile_resets_them(database):
    database.score(profile="paper", window=7, threshold=0.3)
    kept = database.score(profile="paper", history="seen").settings
    assert (kept.window, kept.threshold, kept.history) == (7, 0.3, "seen")
    reset = database.score(profile="paper-rule1").settings
    assert (reset.window, reset.threshold, reset.history) == (10, 0.45, "delivered")
    assert database.score(level="sentence").settings.window == 1000


def test_a_new_rule_window_or_threshold_does_not_segment_again(database, monkeypatch):
    database.score(profile="paper")
    monkeypatch.setattr(segmenting, "segment", lambda *_: pytest.fail("segmented again"))
    for options in ({"pos": "n"}, {"window": 1}, {"threshold": 0.9}, {"profile": "paper-rule1"}):
        assert database.score(**options).scored == 4
    assert database.score("other", profile="paper").scored == 4


@pytest.mark.parametrize(("history", "rescored"), [("seen", 0), ("delivered", 4)])
def test_a_new_threshold_rescores_only_under_delivered_history(database, history, rescored):
    database.score(history=history)
    assert database.score(threshold=1).scored == rescored
    assert database.query("select count(*) from novelty where is_novel").rows == [(0,)]


def test_an_upgraded_tokeniser_never_mixes_with_the_old_vocabulary(database, monkeypatch):
    database.score()
    monkeypatch.setattr(runs, "libraries", lambda *_: '{"rjieba": "99"}')
    report = database.score()
    assert report.scored == 4
    assert "tokeniser" in report.restarted_because
    assert database.query("select count(distinct segmentation) from store.words").rows == [(1,)]


@pytest.mark.parametrize(
    "options",
    [{"window": 0}, {"window": "x"}, {"threshold": float("nan")}, {"threshold": 2}, {"within": "soon"}, {"pos": "n"}],
)
def test_a_bad_option_is_named_and_changes_nothing(database, options):
    database.score()
    before = database.runs()
    with pytest.raises(NmsqlError, match=f"--{next(iter(options))}"):
        database.score(**options)
    assert database.runs() == before


def test_a_time_limit_on_documents_without_times_is_refused(database):
    with pytest.raises(NmsqlError, match="--time"):
        database.score(within="1d")


def test_a_plain_duckdb_client_reads_every_view(database):
    database.score()
    with duckdb.connect(database.path, read_only=True) as client:
        sizes = {name: len(client.table(name).fetchall()) for (name,) in client.execute("show tables").fetchall()}
    assert (sizes["novelty"], sizes["stories"] + sizes["story_items"]) == (4, 4)
    assert sizes["term_item"] > 4
