import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nmsql.text import tokens
from nmsql.text.default import DefaultAnalyser
from nmsql.text.segmenters import Rjieba, parse_dictionary

ANALYSER = DefaultAnalyser(Rjieba())


def kinds(text, analyser=ANALYSER):
    normalised = analyser.normalise(text)
    described = (analyser.describe(token, normalised) for token in tokens.split(*analyser.cut([normalised])))
    return [(term, kind) for _, kind, term in described if term]


def terms(text):
    return [term for term, _ in kinds(text)]


@pytest.mark.parametrize(
    "credit",
    [
        "By Ann Weller",
        "Reuter",
        "(Reporting by Ann Weller; Editing by Tom Reed)",
        "（总台记者 李琳）",
        "责任编辑：张三",
        "（完）",
        "https://example.com/a/81723",
    ],
)
def test_a_credit_has_no_terms(credit):
    assert terms(credit) == []


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("【浙江】启动响应", "浙江"),
        ("上海最新：地铁停运", "上海"),
        ("茅台业绩快报：净利增长", "茅台"),
        ("记者遇袭身亡", "死亡"),
        ("By Friday the river had burst", "river"),
        ("Reuters cuts 200 jobs", "200"),
        ("新华社：油价上调", "油价"),
        ("国家电网：用电量创新高", "用电量"),
    ],
)
def test_news_that_looks_like_a_credit_keeps_its_terms(text, term):
    assert term in terms(text)


def test_a_hyphen_is_a_sign_only_before_a_figure_of_its_own():
    assert "-3.5%" in terms("增速为-3.5%")
    assert "-2" in terms("growth was -2 in May")
    assert not [term for term in terms("歼-20在1-7月试飞") + terms("GPT-5 won 3-2") if term.startswith("-")]


def test_terms_carry_their_kinds():
    assert kinds("Norvik isn't buying 3 mills, it said on Monday") == [
        ("norvik", "name"),
        ("not", "negation"),
        ("buy", "+trade"),
        ("3", "figure"),
        ("mill", "word"),
        ("said", "light"),
        ("monday", "date"),
    ]


def test_a_users_word_is_a_name():
    assert kinds("云帆智造", DefaultAnalyser(Rjieba(parse_dictionary(["云帆智造"])))) == [("云帆智造", "name")]


def test_spans_point_into_the_original_text():
    text = "【快讯】 經濟\u200b增長５．２％"
    assert [(text[start:stop], term) for start, stop, term in ANALYSER.spans(text)] == [
        ("經濟", "经济"),
        ("增長", "上涨"),
        ("５．２％", "5.2%"),
    ]


PIECES = [
    *"019.,-/:%$ 一十百万亿零点分之负月日成年第多人٣İßⅠ²½",
    "March ",
    "MAY ",
    "mln",
    "one",
    "twenty-",
    "pct",
    "th",
    "I",
    "级",
]


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_spans_agree_with_the_terms_of_any_text(text):
    assert [term for _, _, term in ANALYSER.spans(text)] == terms(text)
