import pytest

from nmsql.text.figures import read

SPELLINGS = {
    ("figure", "120000000"): ["1.2亿", "12000万", "一亿两千万", "120 mln", "120,000,000", "0.12bn"],
    ("figure", "3203000"): ["三百二十万三千", "320.3万", "3.203 million"],
    ("figure", "205"): ["两百零五", "two hundred and five", "205th", "205.00"],
    ("figure", "15000"): ["一万五", "1万5千", "15k", "fifteen thousand"],
    ("figure", "500000"): ["half a million", "0.5m", "50 万"],
    ("figure", "3.5"): ["3-1/2", "3 1/2", "三点五"],
    ("figure", "30%"): ["30 %", "30 pct", "thirty per cent", "百分之三十", "三成"],
    ("figure", "-5"): ["-5", "负5", "零下5", "minus 5", "-5点"],
    ("date", "3月5日"): ["March 5", "March five", "Mar. 5th", "5 March"],
    ("date", "2025"): ["2025", "2025年"],
    ("date", "20:05"): ["20:05", "20时5分"],
    ("date", "wednesday"): ["Wednesday", "周三", "星期三"],
}


@pytest.mark.parametrize(("reading", "spellings"), SPELLINGS.items())
def test_a_figure_has_one_term_in_any_spelling(reading, spellings):
    assert {spelling: read(spelling) for spelling in spellings} == dict.fromkeys(spellings, reading)


@pytest.mark.parametrize("word", ["十分", "万一", "千万", "四川", "一起", "may", "market", "million", "-", "."])
def test_words_that_look_like_figures_are_not(word):
    assert read(word) is None
