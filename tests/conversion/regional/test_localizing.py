"""What `localize` swaps, and the rows of localization.tsv, which are model-labelled."""

import csv
from pathlib import Path

import pytest

from spacy_mcws.conversion.load_normalizer import load_normalizer
from spacy_mcws.errors import McwsError

# The rows that the committed weights get wrong. Each is strict, so mending one fails it too.
KNOWN_FAILURES = [
    "Hong Kong names-我去汇丰银行提款",
    "Hong Kong names-她在汇丰做了十年",
    "后 as queen-公主向母后请安",
    "须 as beard-这款须后乳不含酒精",
    "swap across words-留个地址方便面谈",
    "word not localized-中午吃三文鱼",
    "word not localized-他去悉尼留学了",
]

with Path(__file__).with_name("localization.tsv").open(encoding="utf-8") as file:
    ROWS = {f"{row['kind']}-{row['input']}": row for row in csv.DictReader(file, delimiter="\t")}

MANUAL = "编译器会检查代码中的变量和函数。请在命令行中运行脚本，并查看服务器的日志。\n" * 2


@pytest.fixture(scope="module")
def normalizer():
    return load_normalizer("zh_mcws_open")


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(
            n, marks=pytest.mark.xfail(n in KNOWN_FAILURES, reason="the weights", strict=True)
        )
        for n in ROWS
    ],
)
def test_row(normalizer, name):
    call, *region = ROWS[name]["call"].split("-")
    assert getattr(normalizer, call)(ROWS[name]["input"], *region) == ROWS[name]["right"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("常规监控类型", "類型"),
        ("服务器端", "伺服器端"),
        ("向后兼容性", "相容性"),
        ("软件包", "軟體套件"),
        ("他的对象是个程序员", "對象"),
    ],
)
def test_a_term_on_its_own(loaded, normalizer, text, expected):
    assert expected in loaded.localize(text) and expected in normalizer.localize(text)


def test_the_words_of_software(normalizer):
    text = "列表、自定义、证书、账号、单元格、当前、文本"
    expected = "清單、自訂、憑證、帳號、儲存格、目前、文字"
    assert normalizer.localize(text, topic="computing") == expected
    assert normalizer.localize(MANUAL + text).endswith(expected)


def test_the_document_gives_one_sense_one_word(normalizer):
    text = "这个项目很有名。\n"
    assert "項目" in normalizer.localize(text)
    localized = normalizer.localize(text + MANUAL + text)
    assert (localized.count("專案"), localized.count("項目")) == (2, 0)


def test_the_topic_general_swaps_only_words_with_one_sense(normalizer):
    assert normalizer.localize(MANUAL + "软件的菜单", topic="general").endswith("軟體的菜單")
    with pytest.raises(McwsError, match="topic"):
        normalizer.localize("软件", topic="law")


def test_a_given_name_stays(normalizer):
    assert normalizer.localize("我叫陈文本，你呢", topic="computing") == "我叫陳文本，你呢"


@pytest.mark.xfail(reason="the weights cut 同事王", strict=True)
def test_a_given_name_stays_after_a_title(normalizer):
    assert normalizer.localize("同事王默认得我", topic="computing") == "同事王默認得我"


def test_toward_the_mainland(n):
    assert n.localize("「軟體」的記憶體", region="cn") == "“软件”的内存"
    n.add_glossary({"記憶體": "运存"}, region="cn")
    assert n.localize("軟體的記憶體 {數量}", region="cn") == "软件的运存 {數量}"
    assert not n.glossary
