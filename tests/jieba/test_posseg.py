import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_mcws.jieba import Tokenizer, lcut, posseg
from spacy_mcws.jieba.flags import flags
from spacy_mcws.jieba.posseg import POSTokenizer, pair
from spacy_mcws.tagging.labels import TAGS


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("我爱北京", "我/r 爱/v 北京/ns"),
        ("他买了3本很好的书。", "了/ul 3/m 本/q 很/d 好/a 的/uj 书/n 。/x"),
        ("我們討論著問題，但是沒有結果", "著/uz 我們/r 但是/c"),
        ("王小明昨天在新华社用Python写程序", "王小明/nr 昨天/t 在/p 新华社/nt Python/eng"),
    ],
)
def test_flags(text, wanted):
    assert set(wanted.split()) <= set(map(str, posseg.cut(text)))


def test_the_nouns_of_a_name_have_its_flag():
    words, tags = ["北京", "第二", "医院", "的", "iPhone"], ["NR", "OD", "NN", "DEG", "NR"]
    assert flags(words, tags, [(0, 3, "ORG"), (4, 5, "ORG")]) == ["nt", "m", "nt", "uj", "eng"]


def test_a_listed_word_has_jiebas_flag_unless_it_is_a_name():
    words, tags = ["国内", "各地", "大型", "欧盟"], ["NN", "NN", "JJ", "NR"]
    assert flags(words, tags, []) == ["s", "r", "b", "j"]
    assert flags(words, tags, [(3, 4, "ORG")]) == ["s", "r", "b", "nt"]


def test_only_punctuation_and_the_unknown_are_x():
    unflagged = {tag for tag in TAGS if flags(["字"], [tag], []) == ["x"]}
    assert unflagged <= {"PU", "X", "FW", "URL", "INF"}


@settings(max_examples=30)
@given(st.lists(st.sampled_from(["我们", "讨论", "  ", "\r\n", "3.5"]) | st.text(max_size=3)))
def test_the_words_are_those_of_cut(parts):
    pairs = posseg.lcut("".join(parts))
    assert [word for word, _ in pairs] == lcut("".join(parts))
    assert all(flag == "x" for word, flag in pairs if word.isspace())


def test_a_users_word_has_the_users_tag_in_either_script_and_after_pickling():
    tokenizer = POSTokenizer(Tokenizer(["岚小桔 5 brand"], model="zh_mcws_pku"))
    tokenizer.add_word("北京", tag="city")
    for each in (tokenizer, pickle.loads(pickle.dumps(tokenizer))):
        assert {pair("嵐小桔", "brand"), pair("北京", "city")} <= set(each.cut("嵐小桔在北京"))
    assert posseg.lcut("在北京")[1] == pair("北京", "ns")


def test_a_pair_behaves_as_jiebas():
    theirs = pytest.importorskip("jieba.posseg").pair

    def program(pair):
        one, other = pair("我", "r"), pair("们", "k")
        shown = str(one), repr(one), tuple(one), one.encode("gbk")
        return shown, one < other, one == ("我", "r"), len({one, other, pair("我", "r")})

    assert program(pair) == program(theirs)
