from itertools import accumulate

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_mcws.model.segmenter import WINDOW
from spacy_mcws.native.load_cutter import load_cutter

PARTS = [
    "中华人民共和国",
    "的",
    "大学生",
    "抓住",
    "创新高",
    "getUser_id",
    " ",
    "\n",
    "3.5",
    "é",
    "e\u0301",
    "🇨🇳",
    "葛\U000e0100",
]


def terms(cutter, text):
    return [term for term, _, _ in cutter.search(text)]


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("个人信息保护法", "个人 信息 个人信息 保护", "人信 护法"),
        ("產品和服務", "產品 和 服務", "和服"),
        ("蓝牙耳机连不上", "蓝牙 耳机", "蓝 牙"),
        ("中华人民共和国成立了", "中华 人民 共和国 中华人民共和国", "华人"),
        ("南京市长江大桥", "南京 南京市 长江 大桥", "市长"),
        ("他得了心脏病", "心脏 心脏病", "脏病"),
        ("调用get_user_id", "get_user_id get user id", "_"),
        ("用parseHTTPHeader解析", "parseHTTPHeader parse HTTP Header", "HTTPH"),
        ("买RTX4070花了3.75万", "RTX4070 RTX 4070", "75"),
    ],
)
def test_terms(shipped, text, wanted, unwanted):
    found = set(terms(shipped, text))
    assert set(wanted.split()) <= found
    assert not found & set(unwanted.split())


@pytest.mark.parametrize("name", ["zh_mcws_open", "zh_mcws_pku"])
def test_a_query_finds_the_text_that_has_it(name):
    cutter = load_cutter(name, "ctb")
    texts = ["酒精肝能活多长时间", "分布式锁实现方案详解", "他终于抓住了最大的机会，肝功能也正常"]
    for text, query in zip(texts, ["酒精肝", "分布式锁", "肝功能"], strict=True):
        assert set(cutter.cut(query)) <= set(terms(cutter, text))


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("糖尿病人要少吃甜食", "糖尿病"),
        ("这台风扇性价比较高", "性价比"),
        ("做B超时要空腹", "B超"),
        ("做b超时要空腹", "b超"),
    ],
)
def test_a_listed_word_survives_a_wrong_cut(shipped, text, query):
    assert set(shipped.cut(query)) <= set(terms(shipped, text))


@pytest.mark.parametrize("force", ["auto", True, False])
def test_a_users_word_is_a_term_wherever_it_occurs(cutter, force):
    cutter.words.add(["产品和", "和服", "AI"], force)
    assert {("產品和", 0, 3), ("和服", 2, 4)} <= set(cutter.search("產品和服務"))
    assert "AI" not in terms(cutter, "发EMAIL")


def test_terms_of_any_length_are_in_order(cutter):
    cutter.words.add_patterns(["#.+#"])
    text = "看#" + "我们讨论" * 20 + "#"
    assert [span for _, *span in cutter.search(text)[:2]] == [[0, 1], [1, len(text)]]
    assert cutter.search(text, offsets=False) == terms(cutter, text)


def test_the_words_inside_a_users_word_or_pattern(cutter):
    cutter.words.add(["岚小桔", "岚小桔气泡饮料", "Redmi Note"])
    cutter.words.add_patterns([r"#[^#\s]+#"])
    found = terms(cutter, "#今天天气#用Redmi Note买岚小桔气泡饮料")
    assert {"#今天天气#", "天气", "Redmi", "Note", "岚小桔气泡饮料", "岚小桔", "饮料"} <= set(found)


@settings(max_examples=60)
@given(st.lists(st.sampled_from(PARTS) | st.text(max_size=3), max_size=10).map("".join))
def test_terms_are_ordered_slices_that_hold_every_word(shipped, text):
    found = shipped.search(text)
    spans = [(start, end) for _, start, end in found]
    assert spans == sorted(set(spans))
    assert all(term == text[start:end] and term.split() == [term] for term, start, end in found)
    words, found_terms = shipped.cut(text), {term for term, _, _ in found}
    clusters = set(accumulate(map(len, regex.findall(r"\X", text)), initial=0))
    assert {edge for span in spans for edge in span} <= clusters
    for word, end in zip(words, accumulate(map(len, words)), strict=True):
        assert word.split() != [word] or (end - len(word), end) in spans
        # As a query, the word finds the text.
        assert all(piece.split() != [piece] or piece in found_terms for piece in shipped.cut(word))


def test_a_long_text(shipped):
    assert terms(shipped, "个人信息保护法。" * (WINDOW // 2)).count("保护") == WINDOW // 2
