import pytest
from click.testing import CliRunner
from labelled_streams import MEASURES, at, items_of, part, stream, summary

from nmsql import NmsqlError
from nmsql.cli import main


def scored(database, rows, history="seen"):
    database.ingest(rows)
    database.score(profile="paper", history=history)
    return items_of(database)


def lost_share(items):
    return summary(items)["lost"] / sum(item["label"] is True for item in items)


@pytest.mark.parametrize("history", ["seen", "delivered"])
@pytest.mark.parametrize("measure", ["f", "redundancy_f"])
def test_no_threshold_beats_the_tuned_one_and_applying_it_gives_its_figures(database, history, measure):
    before = scored(database, stream(1), history)
    tuned = database.tune(measure=measure).rows[1]
    assert items_of(database) == before
    swept = database.evaluate(thresholds=[step / 50 for step in range(50)]).measures
    assert tuned[measure] >= max(swept.column(measure)) - 1e-9
    assert database.tune(measure=measure, apply=True).threshold == database.runs()[0]["threshold"]
    assert part(tuned, MEASURES) == pytest.approx(part(summary(items_of(database)), MEASURES))


def test_a_cap_catches_the_most_repeats_that_it_can(database):
    items = scored(database, stream(2, size=200))
    threshold = database.tune(max_lost=0.3).threshold
    allowed = [at(items, step / 100) for step in range(100)]
    allowed = [each for each in allowed if max(lost_share(each), 1 - summary(each)["recall"]) <= 0.3]
    assert 0 < len(allowed) < 100
    assert lost_share(at(items, threshold)) <= 0.3
    assert summary(at(items, threshold))["missed"] == min(summary(each)["missed"] for each in allowed)


def test_a_cap_that_cannot_be_met_is_refused_and_not_applied(database):
    scored(database, [{"text": "port storm", "novel": label} for label in (1, 1, 0)])
    with pytest.raises(NmsqlError, match=r"the least is 50.0%"):
        database.tune(max_lost=0.05, apply=True)
    assert database.runs()[0]["threshold"] == 0.45


def test_held_out_figures_judge_each_topic_at_a_threshold_tuned_without_it(database, tmp_path):
    rows = stream(6, size=75, topics=3)
    items, judged = scored(database, rows), []
    for topic in ("t0", "t1", "t2"):
        others = type(database)(tmp_path / f"{topic}.duckdb")
        scored(others, [row for row in rows if row["topic"] != topic])
        judged += at([item for item in items if item["topic"] == topic], others.tune().threshold)
    _, tuned, held_out = database.tune().rows
    assert part(held_out, MEASURES) == pytest.approx(part(summary(judged), MEASURES))
    assert held_out["f"] < tuned["f"]


def test_a_single_topic_is_held_out_by_stretches_and_says_so(database):
    items = scored(database, stream(1, topics=1))
    result = database.tune()
    assert result.rows[1]["f"] == pytest.approx(summary(at(items, result.threshold))["f"])
    assert "5 stretches" in result.notes[0]


def test_pairs_are_pooled_so_that_calling_everything_novel_does_not_win(database):
    seconds = [("port storm bank rate", 0), ("port storm oil coal", 1)] * 8
    rows = [{"topic": f"p{number}", "text": "port storm bank", "novel": None} for number in range(len(seconds))]
    rows += [{"topic": f"p{number}", "text": text, "novel": label} for number, (text, label) in enumerate(seconds)]
    scored(database, rows)
    result = database.tune()
    assert 0.14 < result.threshold < 0.42
    assert result.rows[2]["f"] == result.rows[2]["repeats_caught"] == 1


def test_without_labels_the_nearest_pairs_on_each_side_are_shown(database):
    items = scored(database, [{"text": row["text"]} for row in stream(0)])
    scores = sorted(item["score"] for item in items if item["match_id"])
    below = sum(score <= 0.3 for score in scores)
    pairs = database.tune(threshold=0.3, pairs=2).rows
    assert pairs.column("score") == pytest.approx(scores[below - 2 : below + 2])
    assert pairs.column("verdict") == ["repeat", "repeat", "novel", "novel"]
    assert all(pairs.column("match_text"))
    assert "lower the threshold" in CliRunner().invoke(main, ["tune", str(database.path)]).stdout
    for options in ({"apply": True}, {"max_lost": 0.05}):
        with pytest.raises(NmsqlError, match="no labels"):
            database.tune(**options)
    database.tune(threshold=0.3, apply=True)
    assert database.runs()[0]["threshold"] == 0.3


def test_the_command_takes_a_cap_as_a_percentage(database):
    scored(database, stream(2))
    text = CliRunner().invoke(main, ["tune", str(database.path), "--max-lost", "30%", "--apply"]).stdout
    assert "held out" in text
    assert f"now has threshold {database.tune(max_lost=0.3).threshold:g}." in text
    with pytest.raises(NmsqlError, match=r"such as 0\.05"):
        database.tune(max_lost=5)


def test_a_cap_that_does_not_carry_over_to_other_topics_is_reported(database):
    texts = {"easy": ["port storm", "port storm bank", "oil coal"], "hard": ["port storm bank", "port storm bank rate"]}
    labels = {"easy": [1, 0, 1], "hard": [1, 1]}
    rows = [
        {"topic": topic, "text": text, "novel": label}
        for topic in texts
        for text, label in zip(texts[topic], labels[topic], strict=True)
    ]
    scored(database, rows)
    result = database.tune(max_lost=0.05)
    assert result.rows.column("news_lost")[1:] == [0, 0.25]
    assert "over the cap" in result.notes[-1]
