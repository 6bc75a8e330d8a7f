import random

import pytest
from store.living import column

from nmsql import NmsqlError
from nmsql.read import read
from nmsql.read.tagged import untag


@pytest.mark.parametrize(
    ("tagged", "text"),
    [
        ("墙/n  上/f\t挂/v 。/w", "墙上挂。"),
        ("[中央/n 电台/n]nt 说/v", "中央电台说"),
        ("[中央/n 电台/n]/nt [/w 1/2/m ]/w //w", "中央电台[1/2]/"),
        ("New/x York/x ,/w 3/m 5/m 家/q /w", "New York, 3 5家"),
        ("好/a\n坏/a", "好\n坏"),
    ],
)
def test_users_see_the_words_without_their_tags(tagged, text):
    assert untag(read([tagged])).rows["text"].to_pylist() == [text]


def test_the_papers_rule_goes_by_the_given_cuts_and_tags(database):
    database.ingest(["墙/n 上/v 银行/p 的/u 画儿/n"], tagged=True)
    database.score(profile="paper")
    assert set(column(database, "select term from term_item")) == {"墙", "上", "画儿"}


def test_plain_text_is_refused_with_its_row():
    with pytest.raises(NmsqlError, match="row 2: '没有标注' is not a word with a tag"):
        untag(read(["好/a", "没有标注"]))


def test_the_words_of_any_accepted_text_spell_it():
    chance, accepted = random.Random(1), 0
    for _ in range(500):
        given = "墙" + "".join(chance.choices(["墙", "a", "/", "/n ", "/n ", "[", "]", "]nt ", "\n"], k=4)) + "/v"
        try:
            [row] = untag(read([given])).rows.to_pylist()
        except NmsqlError:
            continue
        accepted += 1
        words = [token.rpartition("/")[0] for token in row["tagged"].split()]
        assert all(words) and "".join(words) == "".join(row["text"].split())
    assert accepted > 50
