"""What the paper's profiles make of a text, as `term_item` shows it."""

import subprocess
import sys

import pytest

from nmsql.text.segmenters import Jieba
from nmsql.text.tokens import TAGGED


def terms(database, **options):
    database.score(**{"profile": "paper"} | options)
    return dict(database.query("select term, sum(tf) from term_item group by term").rows)


@pytest.mark.parametrize("level", ["document", "sentence"])
def test_the_papers_example_gives_its_word_lists_from_its_own_tags(database, level):
    database.ingest(["墙/n 上/v 挂/v 着/u 一/m 幅/q 画/n 。/w"], tagged=True)
    assert terms(database, profile="paper-rule1", level=level).keys() == set("墙上挂一幅画")
    assert terms(database, profile="paper", level=level).keys() == set("墙上挂画")


@pytest.mark.parametrize("segmenter", ["rjieba", "jieba"])
def test_the_rules_take_jiebas_finer_tags_by_family(database, segmenter):
    database.ingest(["他的研究在北京发表了，共25页。"])
    assert terms(database, segmenter=segmenter).keys() - {"共"} == {"研究", "北京", "发表"}
    rule1 = terms(database, profile="paper-rule1", segmenter=segmenter)
    assert "25" in rule1
    assert not rule1.keys() & set("他的在了，。")


def test_a_users_tag_set_keeps_or_drops(database):
    database.ingest(["他在北京发表论文。"])
    assert terms(database, pos="ns").keys() == {"北京"}
    assert terms(database, pos="-n,w").keys() == {"他", "在", "发表"}


def test_english_loses_its_stop_words_and_is_stemmed(database):
    database.ingest(["The ponies were running, and a pony runs in Zürich."])
    assert terms(database) == {"poni": 2, "run": 2, "zürich": 1}
    assert "the" in terms(database, builtin_stopwords=False)


def test_each_script_of_a_mixed_text_gets_its_own_preprocessing(database):
    database.ingest(["公司今天在北京发布新款iPhone手机。The markets are falling, traders said. 股价下跌。"])
    assert terms(database).keys() >= {"公司", "手机", "market", "fall", "股价"}
    assert not terms(database).keys() & {"the", "iphon"}
    assert "iphon" in terms(database, profile="paper-rule1")


@pytest.mark.parametrize("segmenter", ["rjieba", "jieba"])
def test_an_untagged_dictionary_word_survives_the_filter(database, tmp_path, segmenter):
    (tmp_path / "words.txt").write_text("的的喀喀湖\n或者是吧 100 y\n", encoding="gbk")
    database.ingest(["他去了的的喀喀湖，或者是吧。"])
    assert terms(database, dictionary=tmp_path / "words.txt", segmenter=segmenter).keys() == {"去", "的的喀喀湖"}


def test_a_stop_list_is_frozen_in_the_run(database, tmp_path):
    path = tmp_path / "stop.txt"
    path.write_text("记者\nReporter\n", encoding="utf-8")
    database.ingest(["记者报道", "A reporter writes"])
    assert terms(database, stopwords=path).keys() == {"报道", "write"}
    path.unlink()
    database.ingest(["记者提问"])
    assert terms(database).keys() == {"报道", "write", "提问"}


def test_a_stop_list_cannot_hide_a_denial_from_the_default_profile(database):
    database.ingest(["The bank will raise rates.", "The bank will not raise rates."])
    assert database.score(stopwords=["not"]).novel == 2


def test_the_boundary_segmenter_keeps_its_statistics_as_documents_arrive(database):
    database.ingest([f"{place}的经济在{time}增长" for place in ("北京", "上海", "广州") for time in ("今年", "去年")])
    before = terms(database, segmenter="boundary", stopwords=["的", "在"])
    assert before
    assert not before.keys() & {"的", "在"}
    scores = database.query("select score from novelty order by position").rows
    database.ingest(["济在济在济在"] * 30)
    assert database.score().scored == 30
    assert database.query("select score from novelty order by position").rows[:6] == scores


def test_sentences_carry_their_offsets_into_the_document(database):
    text = "台风登陆了。  Schools closed at 3 p.m. today.\n全市停课😀！"
    database.ingest([{"id": "a", "text": text}])
    database.score(profile="paper", level="sentence")
    rows = database.query("select id, position, text, start, stop from novelty order by position").rows
    assert [row[:2] for row in rows] == [("a:0", 0), ("a:1", 1), ("a:2", 2)]
    assert [row[2] for row in rows] == [text[row[3] : row[4]] for row in rows]
    assert rows[1][2] == "Schools closed at 3 p.m. today."


def test_nltk_still_imports_whole_after_its_stemmer_was_borrowed():
    code = (
        "from nmsql.text import porter; assert porter.stemmer()('ponies') == 'poni'; import nltk; nltk.stem.RSLPStemmer"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_jieba_cuts_a_run_of_unknown_characters_without_its_slow_model():
    words = Jieba().cut("央行宣布" + "龘" * 5000 + "降息")
    assert [word.partition(TAGGED)[0] for word in words] == ["央行", "宣布", *"龘" * 5000, "降息"]
