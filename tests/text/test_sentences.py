import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nmsql.text.sentences import LONGEST, split


def sentences(text):
    return [text[start:stop] for start, stop in split(text)]


@pytest.mark.parametrize(
    "expected",
    [
        ["Mr. J. R. Smith of the U.S. Army paid 3.5 mln.", "He left the U.S.", "The end!"],
        ['"Why?" she asked.', "No. 5 won.", 'He said "Stop."', "Nobody did."],
        ["Acme Inc. said profits fell on Jan. 5.", "It was 12.", "Then it rose."],
    ],
)
def test_english_ends_at_full_stops_but_not_at_abbreviations(expected):
    assert sentences(" ".join(expected)) == expected


def test_chinese_ends_before_a_digit_and_after_a_closing_quote():
    expected = ["他说：“好。”", "3人死亡。", "2人受伤！", "《你好！》上映了，涨3.5%。", "GDP grew."]
    assert sentences("".join(expected)) == expected


def test_a_headline_ends_with_its_line():
    assert sentences("Port reopens\r\nCargo is moving.\n\n1. First\n2. Second") == [
        "Port reopens",
        "Cargo is moving.",
        "1. First",
        "2. Second",
    ]


def test_hard_wrapped_lines_are_joined():
    first = (
        "The president said on Monday that talks with the Soviet\n"
        "Union would go on until the year ends and both\nsides agreed."
    )
    assert sentences(f"   {first}\n   They resume soon.") == [first, "They resume soon."]


def test_paragraphs_that_lost_their_space_are_parted():
    assert sentences("The hotels closed.Exceptions apply to example.com users.") == [
        "The hotels closed.",
        "Exceptions apply to example.com users.",
    ]


@pytest.mark.parametrize("unit", ["字", "word ", "A. ", ". ", "!", "\n "])
def test_no_sentence_is_longer_than_the_limit(unit):
    assert all(stop - start <= LONGEST for start, stop in split("x" + unit * 20_000))


@settings(derandomize=True, deadline=None)
@given(st.text('aA1 .!?。”"\n\r字,'))
def test_sentences_are_trimmed_in_order_and_lose_nothing(text):
    found = sentences(text)
    assert all(sentence and sentence == sentence.strip() for sentence in found)
    assert "".join("".join(found).split()) == "".join(text.split())
