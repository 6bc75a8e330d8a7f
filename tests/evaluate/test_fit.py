import json
import random

import pytest
from click.testing import CliRunner

from nmsql.cli import main
from nmsql.errors import NmsqlError


def labelled_pairs(is_novel):
    """Eighty topics, whose second item keeps from two to nine of the first one's ten words."""
    chance = random.Random(1)
    rows = []
    for topic in range(80):
        words = ["".join(chance.choices("bcdfghklmnprtvz", k=7)) for _ in range(20)]
        kept = 2 + topic % 8
        second = " ".join(words[:kept] + words[10 + kept :])
        rows.append({"topic": str(topic), "id": "a", "text": " ".join(words[:10]), "novel": None})
        rows.append({"topic": str(topic), "id": "b", "text": second, "novel": is_novel(kept)})
    return rows


def scored(database, rows, **settings):
    database.ingest(rows)
    database.score(**settings)
    return database


def test_fitted_weights_follow_the_users_labels(database):
    scored(database, labelled_pairs(lambda kept: kept < 5))
    half_kept = "select distinct is_novel from novelty where id = 'b' and topic::integer % 8 = ?"
    assert database.query(half_kept, [3]).rows == [(True,)]
    printed = CliRunner().invoke(main, ["fit", str(database.path), "--max-lost", "0%"]).stdout
    database.score(weights=json.loads(printed))
    assert database.query(half_kept, [3]).rows == [(False,)]
    assert database.query(half_kept, [2]).rows == [(True,)]


@pytest.mark.parametrize(
    ("is_novel", "settings", "message"),
    [
        (lambda kept: None, {}, "no labels"),
        (lambda kept: True, {}, "needs 20 novel and 20 redundant"),
        (lambda kept: kept < 5, {"profile": "paper"}, "default profile"),
    ],
)
def test_what_cannot_be_fitted_is_refused(database, is_novel, settings, message):
    with pytest.raises(NmsqlError, match=message):
        scored(database, labelled_pairs(is_novel), **settings).fit()
