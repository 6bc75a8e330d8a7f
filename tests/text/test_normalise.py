import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nmsql.text.normalise import normalise, origins


@pytest.mark.parametrize(
    ("variant", "plain"),
    [
        ("經濟數據", "经济数据"),
        ("隨著顯著", "随着显著"),
        ("最後", "最后"),
        ("ＧＤＰ增长５．２％，", "GDP增长5.2%,"),
        ("新\u200b能\u00ad源\ufeff", "新能源"),
        ("  two\n\twords\u3000", "two words"),
        ("cafe\u0301 São isn’t −3", "cafe Sao isn't -3"),
        ("Ⅱ级", "2级"),
    ],
)
def test_spellings_of_one_text_become_the_same(variant, plain):
    assert normalise(variant) == normalise(plain) == plain


@settings(derandomize=True, deadline=None)
@given(st.text() | st.text("後经 ，…\u200b\u00a8ﬁ㎏a\n"))
def test_every_character_has_an_origin_in_order(text):
    offsets = origins(text)
    assert len(offsets) == len(normalise(text))
    assert offsets == sorted(offsets)
