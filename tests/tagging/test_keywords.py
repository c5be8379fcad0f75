from itertools import pairwise

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Span

import spacy_mcws
from spacy_mcws.jieba.analyse import extract_tags
from spacy_mcws.tagging._keywords import rank
from spacy_mcws.tagging.idf import load_idf
from spacy_mcws.tagging.stop_words import STOP_WORDS

TEXT = "机器学习正在改变医疗。北京大学的团队用机器学习分析了3000份病历 data，病历来自120家医院。"
TRADITIONAL = (
    "機器學習正在改變醫療。北京大學的團隊用機器學習分析了3000份病歷 data，病歷來自120家醫院。"
)


@pytest.fixture(scope="module")
def nlp():
    return spacy.load("zh_mcws_open")


def ranked(tagged_words, entities=(), user_words=()):
    pairs = [item.split("/") for item in tagged_words.split()]
    words, tags = [word for word, _ in pairs], [tag for _, tag in pairs]
    return rank(words, tags, entities, load_idf(), STOP_WORDS, user_words)


def test_phrases_and_names_are_whole_and_numbers_are_left_out(nlp):
    found = [phrase for phrase, _ in spacy_mcws.keywords(nlp(TEXT), n=None)]
    assert found[0] == "机器学习"
    assert "北京大学" in found
    assert not {"机器", "学习", "北京", "大学", "3000", "120", "正在"} & set(found)


def test_both_scripts_and_every_door_give_the_same(nlp):
    found = spacy_mcws.keywords(nlp(TEXT), n=5)
    assert len(found) == 5
    assert spacy_mcws.keywords(nlp.make_doc(TEXT), n=5) == found
    assert spacy_mcws.keywords(nlp(TEXT)[:], n=5) == found
    simplify = nlp.tokenizer.normalizer.simplify
    assert [(simplify(k), w) for k, w in spacy_mcws.keywords(nlp(TRADITIONAL), n=5)] == found
    assert extract_tags(TEXT, 1) == [found[0][0]]
    assert spacy_mcws.keywords(nlp("")) == []
    with pytest.raises(TypeError, match="nlp"):
        spacy_mcws.keywords(TEXT)


def test_a_name_loses_its_brackets_and_a_stop_word_is_in_no_phrase():
    words = "《/PU 我/PN 的/DEG 家/NN 》/PU 相关/JJ 电影/NN 2024/NN The/NN"
    assert {k.text for k in ranked(words, [(0, 5, "WORK_OF_ART")])} == {"我的家", "电影"}


def test_a_users_word_is_a_keyword_whatever_its_tag_unless_it_is_an_everyday_word():
    words = "我们/PN 今天/t 谈/P 双十一/NT 和/CC 12306/CD"
    assert not ranked(words)
    assert {k.text for k in ranked(words, user_words=range(6))} == {"双十一", "12306"}


def test_a_sentence_costs_the_same_in_any_doc(nlp):
    """`Span.ents` reads the whole Doc."""
    sentence = list(nlp(TEXT).sents)[1]
    expected = spacy_mcws.keywords(sentence.as_doc())

    class Unread(Span):
        ents = None

    assert spacy_mcws.keywords(Unread(sentence.doc, sentence.start, sentence.end)) == expected


def test_spellings_count_as_one_and_a_rare_word_outweighs_a_common_one():
    assert [k.text for k in ranked("軟體/NN ，/PU 软体/NN ，/PU GPU/NN ，/PU gpu/NN")] in (
        ["軟體", "GPU"],
        ["GPU", "軟體"],
    )
    assert ranked("问题/NN ，/PU 鳄鱼/NN")[0].text == "鳄鱼"


@settings(max_examples=50)
@given(st.lists(st.sampled_from(["机器/NN", "学习/VV", "大/JJ", "云/NN", "的/DEG", "7/NN"])))
def test_keywords_descend_and_share_no_word(items):
    found = ranked(" ".join(items))
    assert all(a.weight >= b.weight > 0 for a, b in pairwise(found))
    assert len({keyword.text for keyword in found}) == len(found)
    spans = {(k.text, at) for k in found for a, b, _ in k.occurrences for at in range(a, b)}
    assert len(spans) == len({at for _, at in spans})
