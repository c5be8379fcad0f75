"""Kinds of failure that users report of other tokenizers. The sentences are model-labelled."""

import tracemalloc
from itertools import pairwise

import pytest
import spacy

from spacy_mcws import McwsError
from spacy_mcws.model.segmenter import WINDOW


def words(doc):
    return [token.text for token in doc]


def is_uncut(doc, part):
    start = doc.text.index(part)
    return not any(start < token.idx < start + len(part) for token in doc)


def test_the_criteria_differ_on_a_name(nlp):
    assert nlp.tokenizer.cut("王小明进入总决赛")[0] == "王小明"
    assert nlp.tokenizer.cut("王小明进入总决赛", criterion="ud")[:2] == ["王", "小明"]


def test_whitespace(nlp):
    doc = nlp(" 明天  开会\u3000地点\t待定\r\n")
    assert doc.text == " 明天  开会\u3000地点\t待定\r\n"
    assert [(t.text, t.whitespace_) for t in doc[:3]] == [(" ", ""), ("明天", " "), (" ", "")]
    assert [t.text for t in doc if t.is_space] == [" ", " ", "\u3000", "\t", "\r\n"]


def test_offsets_after_runs_of_spaces(nlp):
    starts = {token.text: token.idx for token in nlp("打开 Google  Maps 导航")}
    assert (starts["Google"], starts["Maps"], starts["导航"]) == (3, 11, 16)


@pytest.mark.parametrize("text", ["研究 生命", "提出上\n訴"])
def test_nothing_is_joined_across_whitespace(nlp, text):
    assert all(token.is_space or token.text.split() == [token.text] for token in nlp(text))


def test_the_shortest_texts(nlp):
    assert [len(nlp(text)) for text in ("", "  ", "好")] == [0, 1, 1]


def test_a_url(nlp):
    url = "https://example.org/a_b?x=1&y=%E4%B8%AD"
    assert [t.text for t in nlp(f"报名请看{url}，周五截止") if t.like_url] == [url]


def test_an_address(nlp):
    doc = nlp("来信寄li.na+hr@example.com即可")
    assert [t.text for t in doc if t.like_email] == ["li.na+hr@example.com"]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("库存12,480件，涨了3.75%，温度-6.5度", ["12,480", "3.75", "6.5"]),
        ("2024年CPI上涨0.2%", ["CPI", "0.2"]),
        ("喝杯cafe\u0301再走", ["cafe\u0301"]),
    ],
)
def test_numbers_and_latin_words(nlp, text, parts):
    assert all(is_uncut(nlp(text), part) for part in parts)


def test_full_width_is_cut_like_half_width(nlp):
    wide, narrow = nlp("第３６届ＡＰＥＣ会议"), nlp("第36届APEC会议")
    assert wide.text == "第３６届ＡＰＥＣ会议"
    assert [t.idx for t in wide] == [t.idx for t in narrow]


def test_emoji(nlp):
    assert {"👨‍👩‍👧", "👍🏽", "🇸🇬"} <= set(words(nlp("全家👨‍👩‍👧出游👍🏽🇸🇬")))


def test_han_beyond_the_basic_plane(nlp):
    doc = nlp("他叫𠮷田，住在𡘙村")
    assert [t.idx for t in doc if t.text == "，"] == [4]
    # Like any Han character, each is the model's to join or cut, and no rule's.
    nlp.tokenizer.add_words(["𠮷", "𡘙村"], force=True)
    assert {"𠮷", "𡘙村"} <= set(words(nlp(doc.text)))


def test_traditional_text(nlp):
    assert ("的", "頭髮") in pairwise(words(nlp("這家軟體公司的頭髮護理產品賣得很好")))


def test_a_long_text_is_not_cut_off(nlp):
    assert nlp("今天天气很好。" * 3000 + "结束")[-1].text == "结束"


def test_a_long_text_among_short_ones(nlp):
    long = "好" + "我们继续讨论问题" * 20000  # so that each window's edge falls inside a word
    assert WINDOW % 2 == 0
    texts = ["早上好"] * 250 + [long] + ["明天见"] * 250
    tracemalloc.start()
    docs = list(nlp.pipe(texts))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert words(docs[250])[1:] == ["我们", "继续", "讨论", "问题"] * 20000
    assert words(docs[0]) == words(nlp("早上好"))
    assert peak < 500 * len(long)


@pytest.mark.parametrize(
    ("text", "cause"), [("\ud83d", "lone surrogate"), (b"bytes", "bytes"), (None, "NoneType")]
)
def test_what_is_not_text(nlp, text, cause):
    calls = [nlp, nlp.make_doc, nlp.tokenizer.cut, lambda t: list(nlp.pipe([t]))]
    for call in [*calls, lambda t: list(nlp.tokenizer.pipe([t]))]:
        with pytest.raises((TypeError, ValueError), match=cause):
            call(text)


def test_pipe_refuses_one_string(nlp):
    with pytest.raises(TypeError, match="pass a list"):
        nlp.tokenizer.pipe("早上好")


def test_an_unknown_criterion(nlp, load):
    for call in (
        lambda: nlp.tokenizer.cut("好", criterion="pkuu"),
        lambda: setattr(nlp.tokenizer, "criterion", "pkuu"),
        lambda: load(criterion="pkuu"),
    ):
        with pytest.raises(McwsError, match=r"cantonese, ctb.*ud"):
            call()


def test_an_untrained_tokenizer():
    config = {"nlp": {"tokenizer": {"@tokenizers": "spacy-mcws.Tokenizer.v1"}}}
    with pytest.raises(McwsError, match="untrained"):
        spacy.blank("zh", config=config)("早上好")


def test_the_length_limit_follows_nlp(load):
    nlp = load()
    nlp.max_length = 4
    assert nlp("早上好啊").text == "早上好啊"
    for call in (nlp, nlp.tokenizer.cut, lambda text: list(nlp.pipe([text]))):
        with pytest.raises(McwsError, match=r"nlp\.max_length"):
            call("大家早上好")
