"""Small streams with the verdict that a reader expects. `verdicts_more.jsonl` is model-labelled."""

import json
from pathlib import Path

import pytest

from nmsql import Database

CASES = [
    json.loads(line)
    for name in ("verdicts.jsonl", "verdicts_more.jsonl")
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
    rows = database.query("select run, topic, bool_or(is_novel) from novelty where id ^@ 'judged' group by all").rows
    return {(level, topic): is_novel for level, topic, is_novel in rows}


@pytest.mark.parametrize("number", range(len(CASES)), ids=[case["kind"] for case in CASES])
def test_the_default_profile_gives_the_readers_verdict(verdicts, number):
    settings = [(level, setting) for level in ("document", "sentence") for setting in ("alone", "among others")]
    found = {(level, setting): verdicts[level, f"{number} {setting}"] for level, setting in settings}
    assert found == dict.fromkeys(settings, bool(CASES[number]["novel"])), CASES[number]["text"]
