import pickle

import pytest
import spacy
from spacy.lang.zh import STOP_WORDS

import spacy_mcws

NUMBERS = """三百五十万 3.5万 兩千 百分之三十 12% １２％ 第三 第12 一九九八 二〇二四 三点五
三點五億 十几 數百 三分之二 千分之五 20余万 三十多 一百零五 百万 零 廿三 壹萬貳仟 參仟 负三
-6.5 12,480 1/3 7"""
OTHERS = "万一 十分 一点 一起 第 百分之 几乎 数 多 参 负 % 三角形 RTX4070 点五 之一 十字"


@pytest.mark.parametrize(("words", "expected"), [(NUMBERS, True), (OTHERS, False)])
def test_like_num(pipelines, words, expected):
    vocab = pipelines["native"].vocab
    assert [word for word in words.split() if vocab[word].like_num != expected] == []


@pytest.mark.parametrize("region", ["tw", "hk"])
def test_every_stop_word_is_one_in_traditional_script(pipelines, region):
    nlp = pipelines["native"]
    words = [word for word in sorted(STOP_WORDS) if word == word.lower()]  # spaCy lower-cases
    converted = [nlp.tokenizer.normalizer.convert(word, region) for word in words]
    assert [word for word in converted if not nlp.vocab[word].is_stop] == []


def test_other_words_are_not_stop_words_and_norm_is_left_alone(pipelines):
    doc = pipelines["native"]("我們討論的軟體")
    assert [(t.norm_, t.is_stop) for t in doc] == [
        ("我們", True),
        ("討論", False),
        ("的", True),
        ("軟體", False),
    ]


def test_words_that_the_vocab_knew_and_the_users_own_flags():
    nlp = spacy.blank("zh")
    assert not (nlp.vocab["因為"].is_stop or nlp.vocab["兩千"].like_num)
    nlp.vocab["我们"].is_stop = False
    nlp.vocab["讨论"].is_stop = True
    vocab = spacy_mcws.install(nlp).vocab
    assert vocab["兩千"].like_num
    assert [vocab[word].is_stop for word in ("因為", "我们", "讨论")] == [True, False, True]


def test_a_pickled_doc_carries_the_getters_and_no_model(load):
    data = pickle.dumps(load()("早上好"))
    assert pickle.loads(data).vocab["這個"].is_stop
    assert len(data) < 200_000
