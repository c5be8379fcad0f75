import io

import pytest

from spacy_mcws import McwsError
from spacy_mcws.files.dictionaries import as_dictionary, read_dictionary
from spacy_mcws.files.lists import read_pairs


def read(*lines):
    return as_dictionary(io.StringIO("\n".join(lines))).words


@pytest.mark.parametrize(
    "layout",
    [
        *["W", "W 5", "W 5 n", "W nz", "W 5 NN", "W NR", "W nz 1024", "W n 5 v 3", "W\u30005"],
        *["W 0.5", "W 1e-3", "W/n", "W:5", "W/nz 5", "W 名词", "W 5 brand", "W 5 BRAND", "W brand"],
        *["W,5,n", "W,", "W,,", "W, 5", "W;5;n", "W|5", "W，5", "W,n", "W,5,科技"],
        *['"W"', '"W","5","n"', '"W" 5', "W\t名词", "W\tyun ji suan\t5", " W \t 9 \tns "],
        *["W 5 n # note", "W # 注", "W\t5\t# 注", "\ufeffW 5\r"],
        *["- W", "* W 5", "•W", "“W”", "「W」,5", "'W'", "W\u200b", "\u200bW 5", "W 5,"],
    ],
)
def test_layouts(layout):
    assert read(layout.replace("W", "云计算"), layout.replace("W", "创新办")) == [
        "云计算",
        "创新办",
    ]


@pytest.mark.parametrize(
    "top",
    [
        "# 我的词典",
        "#我的词典",
        "// 注",
        "",
        ",,",
        "word,freq,tag",
        "词语\t词频",
        "---\nname: x\n...",
    ],
)
def test_what_stands_above_the_words_is_skipped(top):
    assert read(top, "云计算,5,n") == ["云计算"]


@pytest.mark.parametrize(
    "word",
    [
        *[
            "Redmi Note",
            "machine learning",
            "Windows NT",
            "小米 14 Pro",
            "小米 pro",
            "维生素 C",
            "mg/dL",
            "km/h",
        ],
        *["C#", "#话题#", "塞翁失马，焉知非福", "Edu Trust认证", "5G手机", "玛丽·居里", "关键词"],
    ],
)
def test_words_that_look_like_columns(word):
    assert read(word) == read(f"{word},5") == read(f"{word} 5 nz") == read(f"{word}\t5") == [word]


def test_a_number_after_latin_letters():
    assert read("云计算 5", "C++ 5") == ["云计算", "C++"]
    assert read("云计算", "iPhone 15 1") == ["云计算", "iPhone 15"]
    assert read('"小米 14"', '"a,b"') == ["小米 14", "a,b"]


@pytest.mark.parametrize(
    ("line", "word", "tag"),
    [
        ("数据挖掘 5 Ng", "数据挖掘", "Ng"),
        ("数据挖掘 10 Product", "数据挖掘", "Product"),
        ("TensorFlow 5 TOOL", "TensorFlow", "TOOL"),
        ("云计算 nz 1024 v 3", "云计算", "nz"),
        ("云计算/n", "云计算", "n"),
        ("华为,ORG", "华为", "ORG"),
        ("云计算\tyun ji suan\t5", "云计算", None),
        ("#话题 3", "#话题", None),
    ],
)
def test_tags(line, word, tag):
    for item in (line, line.encode()):
        dictionary = as_dictionary([item], lines=True)
        assert (dictionary.words, dictionary.tags.get(word)) == ([word], tag)


@pytest.mark.parametrize(
    ("lines", "one", "other"),
    [
        (["云计算 1,234"], "云计算 1", "云计算"),
        (["云计算 5\tn"], "云计算 5", "云计算"),
        (["腾讯 qq"], "腾讯", "腾讯 qq"),
        (["红米 note 3", "云计算 5"], "红米 note", "红米 note 3"),
        (["Windows 10", "Windows 11"], "Windows", "Windows 10"),
    ],
)
def test_a_line_with_two_readings_is_refused_with_both(lines, one, other):
    with pytest.raises(McwsError, match=f"line 1: .* two ways: .*'{one}'.*, or .*'{other}'"):
        read(*lines)
    assert read(f'"{one}"', f'"{other}" 5') == [one, other]


@pytest.mark.parametrize(
    "line",
    [
        *[
            "苹果,香蕉",
            "苹果 香蕉 橘子",
            "苹果、香蕉",
            "7\t苹果",
            "1. 苹果",
            "1、苹果",
            "苹果 5 n 水果",
        ],
        *["苹果 5 水果", '"苹果', ",5,n", "长" * 101, "---", '["苹果", "香蕉"]'],
    ],
)
def test_a_line_that_is_not_understood_is_named(line):
    with pytest.raises(McwsError, match="line 2: "):
        read("云计算", line)


@pytest.mark.parametrize(
    "text",
    [
        *[f"说明{mark}手冊" for mark in [*"\t,;|，；= \u3000→", "=>", " -> ", ", ", " = "]],
        *['"说明";"手冊"', "“说明”,“手冊”", "\ufeff- 说明  手冊 # 注\n\n,,", "sep=;\n说明;手冊;"],
        "原文,译文,Remarks\n说明,手冊,见第 3 页",
        *[f"{header}\n说明,手冊" for header in ("中文,台灣用語", "原文\t译文", "zh-CN,zh-TW")],
    ],
)
def test_pairs(text):
    assert [pair for _, pair in read_pairs(text.split("\n"), "f")] == [("说明", "手冊")]


@pytest.mark.parametrize(
    "line",
    ["标签\t標籤", "文本\t文字", "QR 码\tQR 碼", "软件\tApp, 應用", "你好，世界\t哈囉，世界"],
)
def test_pairs_that_look_like_something_else(line):
    assert read_pairs([line], "f") == [(1, tuple(line.split("\t")))]


@pytest.mark.parametrize("line", ["说明,使用手冊\t备注", "软件=A,B", "中文,我們的說法"])
def test_a_pair_with_two_readings(line):
    with pytest.raises(McwsError, match="f, line 1: can be read in two ways"):
        read_pairs([line], "f")


def test_a_header_or_a_title_that_shows_another_layout():
    with pytest.raises(McwsError, match="line 1: put the column of words first"):
        read("tag,freq,word", "n,5,云计算")
    with pytest.raises(McwsError, match="line 1: expected two columns"):
        read_pairs(["Our glossary", "说明,手冊"], "f")


def test_paths_open_files_and_their_lines_read_alike(tmp_path):
    path = tmp_path / "words.txt"
    path.write_bytes("\ufeff云计算 5\r\n\r\n如果放 0\r\n创新办 3 i".encode())
    with path.open(encoding="utf-8") as text, path.open("rb") as binary:
        lines = path.read_text("utf-8").splitlines(keepends=True)
        for source in (path, text, binary, lines):
            assert as_dictionary(source) == as_dictionary(lines, lines=True)
    words, non_words, tags, counts = as_dictionary(path)
    assert (words, non_words) == (["云计算", "创新办"], ["如果放"])
    assert (tags, counts["创新办"]) == ({"创新办": "i"}, 3)
    assert as_dictionary(["云计算 5"]).words == ["云计算 5"]


def test_encodings(tmp_path):
    path = tmp_path / "words.txt"
    path.write_bytes(b"ok\n" + "云计算".encode("gb18030"))
    assert read_dictionary(path, "gb18030").words == ["ok", "云计算"]
    with pytest.raises(McwsError, match="line 2: not in the encoding"):
        read_dictionary(path)
    with path.open(encoding="utf-8") as text, pytest.raises(McwsError, match="encoding"):
        as_dictionary(text)
