"""What `localize` swaps, and the rows of localization.tsv, which are model-labelled."""

import csv
from pathlib import Path

import pytest

from spacy_mcws.conversion.load_normalizer import load_normalizer
from spacy_mcws.conversion.topics import choose_topic
from spacy_mcws.errors import McwsError

# The rows that the committed weights get wrong.
KNOWN_FAILURES = [
    "Hong Kong names-我去汇丰银行提款",
    "Hong Kong names-她在汇丰做了十年",
    "著-本書由王小明著",
    "须 as beard-这款须后乳不含酒精",
]

with Path(__file__).with_name("localization.tsv").open(encoding="utf-8") as file:
    ROWS = {f"{row['kind']}-{row['input']}": row for row in csv.DictReader(file, delimiter="\t")}

MANUAL = "编译器会检查代码中的变量和函数。请在命令行中运行脚本，并查看服务器的日志。\n" * 2


@pytest.fixture(scope="module")
def normalizer(reviewed):
    return reviewed


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(n, marks=pytest.mark.xfail(n in KNOWN_FAILURES, reason="the weights"))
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
def test_a_term_on_its_own(normalizer, text, expected):
    assert expected in normalizer.localize(text)


def test_the_words_of_software(normalizer):
    text = "列表、自定义、证书、账号、单元格、当前、文本"
    expected = "清單、自訂、憑證、帳號、儲存格、目前、文字"
    assert normalizer.localize(text, topic="computing") == expected
    assert normalizer.localize(MANUAL + text).endswith(expected)


def test_the_document_gives_one_sense_one_word(normalizer):
    text = "这个对象很有名。\n"
    assert "對象" in normalizer.localize(text)
    localized = normalizer.localize(text + MANUAL + text)
    assert (localized.count("物件"), localized.count("對象")) == (2, 0)


def test_the_topic_general_swaps_only_words_with_one_sense(normalizer):
    assert normalizer.localize(MANUAL + "软件的菜单", topic="general").endswith("軟體的菜單")
    with pytest.raises(McwsError, match="topic"):
        normalizer.localize("软件", topic="law")


def test_a_given_name_stays(normalizer):
    assert normalizer.localize("我叫陈文本，你呢", topic="computing") == "我叫陳文本，你呢"


def test_a_given_name_stays_after_a_title(normalizer):
    assert normalizer.localize("同事王默认得我", topic="computing") == "同事王默認得我"


def test_toward_the_mainland(n):
    assert n.localize("「軟體」的記憶體", region="cn") == "“软件”的内存"
    n.add_glossary({"記憶體": "运存"}, region="cn")
    assert n.localize("軟體的記憶體 {數量}", region="cn") == "软件的运存 {數量}"
    assert not n.glossary


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("类的实例；全局变量；回调函数；抛出异常", "類的實例；全域變數；回呼函式；拋出例外"),
        ("覆盖率；访问者；版权声明", "覆蓋率；訪問者；版權聲明"),
        ("感谢大家的支持", "感謝大家的支持"),
        ("视频电话；内存卡；性价比；勿扰", "視訊電話；記憶卡；性價比；勿擾"),
        ("通过命令行安装。检查已经通过。", "透過命令列安裝。檢查已經通過。"),
    ],
)
def test_a_term_with_two_senses(normalizer, text, expected):
    assert normalizer.localize(text, topic="computing") == expected


def test_simplified_text_keeps_its_words_toward_the_mainland(normalizer):
    for text in ("他是程序员", "保存到文件里", "这里的数位和资料"):
        assert normalizer.localize(text, "cn", "computing") == text
    mixed = "這份文件在資料夾裡。\n文件\n这个文件很大。\n滑鼠與螢幕"
    expected = "这份文档在文件夹里。\n文档\n这个文件很大。\n鼠标与屏幕"
    assert normalizer.localize(mixed, "cn", "computing") == expected
    assert normalizer.localize("滑鼠", "cn") == "鼠标"


def test_a_folder_never_outweighs_a_files_own_evidence(normalizer):
    folder = normalizer.rewriter.topic_evidence(MANUAL)
    text = "请按法律程序提交证明文件。"
    topic = choose_topic(normalizer.rewriter.topic_evidence(text), folder)
    assert normalizer.localize(text, topic=topic) == "請按法律程序提交證明文件。"
    assert [choose_topic(own, folder) for own in (-1, 1)] == ["auto", "computing"]
    assert choose_topic(1) == "auto"


@pytest.fixture(params=["zh_mcws_open", "zh_mcws_pku"])
def shipped(request):
    return load_normalizer(request.param)


def test_the_pipelines_have_the_words_of_the_assets(shipped, reviewed):
    assert shipped.rewriter.tables.senses == reviewed.rewriter.tables.senses


def test_simplify_writes_the_mainlands_spelling(shipped):
    assert shipped.simplify("妳想像中的牠是甚麼樣子") == "你想象中的它是什么样子"


def write_tables(folder, rows):
    for region in ("tw", "hk", "cn"):
        (folder / f"{region}.tsv").write_bytes(rows.encode() if region == "tw" else b"")
    return folder


def test_the_first_row_that_holds_decides(loaded, with_words, tmp_path):
    rows = [
        "\ufeffterm\tword\ttopic\tcues",
        "# a comment",
        "苹果\t=\tany\t_树 红_ 好吃",
        "蘋果\tApple\tany\t公司 _。",
        "",
        "汤加\t東加\tname\t",
        "U盘\t隨身碟\tany",
    ]
    localize = with_words(write_tables(tmp_path, "\r\n".join(rows))).localize
    assert localize("公司的苹果很多") == "公司的Apple很多"
    assert localize("我喜欢苹果") == "我喜歡Apple"
    for text in ("公司的苹果树", "红苹果", "好吃的苹果", "公司。苹果很多", "这碗汤加了盐", "CPU盘"):
        assert localize(text) == loaded.convert(text)
    assert localize("汤加的U盘") == "東加的隨身碟"


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("软件,軟體,any", "line 1: expected a term"),
        ("软件\t\tany", "line 1: expected a term"),
        ("软件\t軟體\tlaw", "line 1: the topic 'law'"),
        ("软件\t軟體\tany\n軟件\t=\tany\t_园", "line 2: an earlier row"),
    ],
)
def test_a_bad_row_is_named(with_words, tmp_path, rows, message):
    with pytest.raises(McwsError, match=message):
        with_words(write_tables(tmp_path, rows))
