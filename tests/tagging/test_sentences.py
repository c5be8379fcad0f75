"""A `|` marks each end of a sentence. The rows of sentences.tsv are model-labelled."""

import csv
import re
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_mcws.tagging import sentences as rules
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
    "to wait": "他说：“走吧。”|等车的人都走了。",
    "and so on": "“你好！”等问候语很常见。",
    "emphasis opens": "先备份。|**不要断电。**|完成后重启。",
    "a numbered heading": "**1. 安装依赖**\n|运行下面的命令，等它结束。",
    "a heading in Markdown": "## 如何在没有网络的机器上安装这个软件包\n|先下载，再复制。",
    "inline code": "运行`ls *.txt; echo done!`即可。|输出是`a? b. c`。",
    "a link": "详见[为什么会失败？](https://a.com/?q=1)一节。|[下一页](b.md)讲部署。",
    "a block of code": "如下：\n|```python\nprint('错了！再试。')\n\nx = 1\n```\n|运行即可。",
    "a fence left open": "```\nx = 1\n然后运行。\n|结束了。|再见。",
    "a placeholder": "查询写成id = ?就行。|很简单。",
    "formulas": "已知$n! = n (n-1)!$成立。|那么5!等于120。",
    "operators": "写成x ? 1 : 0或a?.b都行。|样式里少用!important声明。",
    "a question after Latin": "你用的是iPhone?|我用安卓。",
    "an interjection": "OK!|我们出发。",
    "a name in English": "He left Yahoo! in May. |Really? |Yes!",
    "vertical stops": "他問︓﹁你來嗎︖﹂|我不來︒|你呢︖",
    "a small dot in a name": "馬克﹒吐溫是作家。",
    "a narrow dot in a name": "他最喜欢的作家是马克.吐温。",
    "an ellipsis after a particle": "还是算了吧……|明天再说。",
    "stickers": "太好笑了！[捂脸]|下次再来。",
    "reviews on lines": "包装很严实，客服态度也好\n|物流太慢了，等了一周\n|还行。",
    "a wrapped paragraph": "为了方便各位同学安排假期的行程，学校决定把期\n"
    "末考试提前到下个月的第一周，各门课程的具体时\n间另行通知。",
    "HTML": "<p>你好！</p>|<p>再见。</p>",
}


@pytest.mark.parametrize("name", ROWS)
def test_row(name):
    text = ROWS[name].replace("|", "")
    starts = [start for start, _ in sentence_spans(text)]
    assert "|".join(text[a:b] for a, b in pairwise([*starts, None])) == ROWS[name]


def test_a_doc_has_these_sentences(tagged):
    marked = ROWS["speech of two sentences"]
    assert "|".join(sentence.text for sentence in tagged(marked.replace("|", "")).sents) == marked


@given(st.text('他说好a1。！?.…“”"（）《》[]；：， \n\r`*$|﹒︙', max_size=30))
def test_sentences_are_in_order_and_hold_all_but_whitespace(text):
    spans = sentence_spans(text)
    assert all(before[1] <= after[0] for before, after in pairwise(spans))
    sentences = [text[start:end] for start, end in spans]
    assert all(sentence and sentence == sentence.strip() for sentence in sentences)
    assert "".join("".join(sentences).split()) == "".join(text.split())


@given(st.text('好a1 \n。！？.．…；“”"（）[]`$\\<>|*_~!?，﹒', max_size=12))
def test_the_shortcuts_change_no_answer(text):
    with patch.multiple(rules, _ONE_SENTENCE=re.compile("(?!)"), _MASKING=re.compile("")):
        expected = sentence_spans(text)
    assert sentence_spans(text) == expected
