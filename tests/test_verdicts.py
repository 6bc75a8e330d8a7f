"""Small streams with the verdict that a reader expects. Those of `verdicts_zh` and `verdicts_en` are model-labelled."""

import json
import random
from pathlib import Path

import pytest

from nmsql import Database

CASES = [
    json.loads(line)
    for name in ("verdicts.jsonl", "verdicts_zh.jsonl", "verdicts_en.jsonl")
    for line in (Path(__file__).parent / name).read_text(encoding="utf-8").splitlines()
]
# Unrelated news, so that each case is also judged where rarity counts.
BACKGROUND = [
    f"{subject} {event}"
    for subjects, events in (
        (("A zoo", "A choir", "A bakery", "A chess club"), ("marked its jubilee.", "won a prize.", "has a new logo.")),
        (("一家书店", "植物园", "合唱团", "棋院"), ("迎来周年庆典", "赢得奖项", "更换标志")),
    )
    for subject in subjects
    for event in events
]


@pytest.fixture(scope="module")
def verdicts(tmp_path_factory):
    database = Database(tmp_path_factory.mktemp("verdicts") / "cases.duckdb")
    database.ingest(
        [
            {"topic": f"{number} {setting}", "id": "judged" if text is None else str(at), "text": text or case["text"]}
            for number, case in enumerate(CASES)
            for setting, background in (("alone", []), ("among others", BACKGROUND))
            for at, text in enumerate([*background, *case["earlier"], None])
        ]
    )
    for level in ("document", "sentence"):
        database.score(level, level=level)
    # At sentence level a byline is an item of its own, and says nothing about the sentences beside it.
    rows = database.query("""
        select run, topic, coalesce(bool_or(items.is_novel) filter (parts.score is not null), bool_or(items.is_novel))
        from novelty as items join sentence_novelty as parts using (run, topic, id)
        where id ^@ 'judged' group by all
    """).rows
    return {(level, topic): is_novel for level, topic, is_novel in rows}


@pytest.mark.parametrize("number", range(len(CASES)), ids=[case["kind"] for case in CASES])
def test_the_default_profile_gives_the_readers_verdict(verdicts, number):
    settings = [(level, setting) for level in ("document", "sentence") for setting in ("alone", "among others")]
    found = {(level, setting): verdicts[level, f"{number} {setting}"] for level, setting in settings}
    assert found == dict.fromkeys(settings, bool(CASES[number]["novel"])), CASES[number]["text"]


def fresh_words(seed, count):
    chance = random.Random(seed)
    return " ".join("".join(chance.choices("bdfgklmnprtvz", k=7)) for _ in range(count))


def daily_reports():
    """A long history written to one template, in which every place and every small figure has come up."""
    places = ["Avon", "Brill", "Corby", "Derry", "Elgin", "Frome", "Goole", "Hythe", "Ilkley", "Jarrow"]
    return [f"{place} reports cases {figure} and deaths {figure // 2}" for figure in range(2, 27) for place in places]


@pytest.mark.parametrize(
    ("text", "is_novel"),
    [("Kendal reports cases 3 and deaths 9", True), ("Kendal reports cases 14 and deaths 3", False)],
)
def test_old_figures_in_new_places_are_news_in_a_long_history(database, text, is_novel):
    earlier = "Kendal reports cases 14 and deaths 3 and recoveries 9 at its clinic, school, prison and barracks"
    database.ingest([*daily_reports(), earlier, {"id": "judged", "text": text}])
    database.score()
    assert database.query("select is_novel from novelty where id = 'judged'").rows == [(is_novel,)]


def test_a_long_reprint_shows_its_one_new_paragraph_and_its_share(database):
    paragraphs = [f"The {fresh_words(seed, 12)}." for seed in range(20)]
    database.ingest(["\n".join(paragraphs[:7] + paragraphs[8:]), {"id": "reprint", "text": "\n".join(paragraphs)}])
    database.score()
    query = "select is_novel, new_text, new_share from novelty join document_novelty using (id) where id = 'reprint'"
    assert database.query(query).rows == [(True, paragraphs[7], pytest.approx(1 / 20))]
