"""A `|` marks each end of a sentence. The rows of sentences.tsv are model-labelled."""

import csv
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_mcws.tagging.sentences import sentence_spans

with Path(__file__).with_name("sentences.tsv").open(encoding="utf-8") as file:
    rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
    ROWS = {f"{row['kind']}-{row['text'][:4]}": row["text"].replace("\\n", "\n") for row in rows}
ROWS |= {
    "speech of two sentences": "他说：“今天不去。|明天再去。”|大家同意了。",
    "two speakers": "“你好！”|“再见！”",
    "the speaker follows": "“好的。”她说。|于是我们走了。",
    "a shout inside a sentence": "他喊着“加油！快跑！”冲了过去。",
    "a title inside speech": "他问：“你看过《谁动了我的奶酪？》吗？”|我摇摇头。",
    "a quote left open": "他说：“走吧。|我们就走了。",
    "a sentence in brackets": "会议结束。|（详见附件。）|请查收。",
    "footnotes and credits": "人口约两万。[1][2]|面积不大。（记者 王芳）",
    "emoji": "太好了！🎉|明天见。",
    "a list that trails off": "我买了苹果、香蕉、橘子……都很新鲜。",
    "a URL": "请看https://a.com/x?id=1的说明。|文件是报告.docx。",
    "a dot in a name": "瑪麗．居禮是科學家。",
    "English": "It works. |Mr. Li lives in the U.S. now. |很好。",
    "items after semicolons": "要求如下：（1）按时到；|（2）带证件。",
    "a heading": "会议通知\n|请大家明天上午九点准时参加。",
    "a list of words": "苹果\n|香蕉\n|橘子",
    "a blank line": "这一行没有句号\r\n\r\n|下一段开始了。",
    "items on lines": "需要准备的东西有这些\n|- 护照，签证\n|- 机票。",
}


@pytest.mark.parametrize("name", ROWS)
def test_row(tagged, name):
    text = ROWS[name].replace("|", "")
    assert "|".join(sentence.text_with_ws for sentence in tagged(text).sents) == ROWS[name]


@given(st.text('他说好a1。！?.…“”"（）《》[]；：， \n\r', max_size=30))
def test_sentences_are_in_order_and_hold_all_but_whitespace(text):
    spans = sentence_spans(text)
    assert all(before[1] <= after[0] for before, after in pairwise(spans))
    sentences = [text[start:end] for start, end in spans]
    assert all(sentence and sentence == sentence.strip() for sentence in sentences)
    assert "".join("".join(sentences).split()) == "".join(text.split())
