import io
from pathlib import Path

import pytest

from spacy_mcws import McwsError
from spacy_mcws.files.dictionaries import as_dictionary, read_dictionary
from spacy_mcws.files.lists import read_pairs
from spacy_mcws.jieba.dictionary import read_jieba_dictionary


def read(*lines):
    return as_dictionary(io.StringIO("\n".join(lines))).words


@pytest.mark.parametrize(
    "layout",
    [
        *["W", "W 5", "W 5 n", "W nz", "W 5 NN", "W NR", "W nz 1024", "W n 5 v 3", "W\u30005"],
        *[
            "W 0.5",
            "W 1e-3",
            "W/n",
            "W,NaN,nr",
            "W/nz 5",
            "W 名词",
            "W 5 brand",
            "W 5 BRAND",
            "W brand",
        ],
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
        *["C#", "#话题#", "Edu Trust认证", "5G手机", "玛丽·居里", "关键词"],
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
        ("岚小桔,NaN,nr", "岚小桔", "nr"),
        ("1,2-二氯乙烷 5 nz", "1,2-二氯乙烷", "nz"),
        ("1,2,4-三氯苯 5 nz", "1,2,4-三氯苯", "nz"),
        ("塞翁失马，焉知非福 5 i", "塞翁失马，焉知非福", "i"),
        ("棕背三趾翠鸟\t0", "棕背三趾翠鸟", None),
        ("雪山  狐狸\t16", "雪山  狐狸", None),
    ],
)
def test_tags(line, word, tag):
    for stream in (io.StringIO(line), io.BytesIO(line.encode())):
        dictionary = as_dictionary(stream)
        assert (dictionary.words, dictionary.tags.get(word)) == ([word], tag)


@pytest.mark.parametrize(
    ("lines", "one", "other"),
    [
        (["腾讯 qq"], "腾讯", "腾讯 qq"),
        (["Windows 10", "Windows 11"], "Windows", "Windows 10"),
    ],
)
def test_a_line_with_two_readings_is_refused_with_both(lines, one, other):
    with pytest.raises(McwsError, match=f"line 1: .*'{one}' or '{other}'"):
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
        *["云计算 1,234", "云计算 5\tn", "红米 note 3", "云计算，大数据", "云计算/n 大数据/n"],
        *["云计算 ５ ｎ", "云计算:5", "云计算：", "**云计算**", "苹果 5 香蕉 3", "苹果,香蕉 5"],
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
        "# OpenCC's\n\n说明\t手冊 說明",
        "原文,译文,Remarks\n说明,手冊,见第 3 页",
        *[f"{header}\n说明,手冊" for header in ("中文,台灣用語", "原文\t译文", "zh-CN,zh-TW")],
    ],
)
def test_pairs(text):
    assert [pair for _, pair in read_pairs(text.split("\n"), "f")] == [("说明", "手冊")]


@pytest.mark.parametrize(
    "line",
    [
        "标签\t標籤",
        "文本\t文字",
        "QR 码\tQR 碼",
        "软件\tApp, 應用",
        "你好，世界\t哈囉，世界",
        "优盘\tUSB 隨身碟",
    ],
)
def test_pairs_that_look_like_something_else(line):
    assert read_pairs([line], "f") == [(1, tuple(line.split("\t")))]


@pytest.mark.parametrize(
    "line",
    [
        *[
            "说明,使用手冊\t备注",
            "软件=A,B",
            "中文,我們的說法",
            "软件: 程式集",
            "软件：程式集",
            "1,软件",
        ],
        *[
            '"软件": "程式集",',
            '{"软件": "程式集"}',
            "1. 软件,程式集",
            "软件,,待确认",
            "软件\t\t待确认",
        ],
        *["软件、软体,程式集", "**软件**,程式集", "软件 程式集,备注", ",软件,程式集", "软件,"],
    ],
)
def test_a_line_that_is_no_pair_is_named(line):
    with pytest.raises(McwsError, match="f, line 1: "):
        read_pairs([line], "f")


def test_a_header_or_a_title_that_shows_another_layout():
    with pytest.raises(McwsError, match="line 1: put the column of words first"):
        read("tag,freq,word", "n,5,云计算")
    with pytest.raises(McwsError, match="line 1: put the column of words first"):
        read_pairs(["译文,原文", "手冊,说明"], "f")
    with pytest.raises(McwsError, match="line 1: expected two columns"):
        read_pairs(["Our glossary", "说明,手冊"], "f")


def test_paths_open_files_and_their_lines_read_alike(tmp_path):
    path = tmp_path / "words.txt"
    path.write_bytes("\ufeff云计算 5\r\n\r\n如果放 0\r\n创新办 3 i".encode())
    with path.open(encoding="utf-8") as text, path.open("rb") as binary:
        lines = path.read_text("utf-8").splitlines(keepends=True)
        for source in (path, text, binary, lines):
            assert as_dictionary(source) == read_jieba_dictionary(lines)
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


def test_a_named_encoding_is_not_second_guessed(tmp_path):
    (tmp_path / "words").write_bytes("写小说".encode("gb18030"))  # which is valid UTF-8 too
    assert read_dictionary(tmp_path / "words", "gb18030").words == ["写小说"]
    (tmp_path / "words").write_bytes("写小说\r\n".encode("utf-16"))
    assert read_dictionary(tmp_path / "words").words == ["写小说"]


@pytest.mark.slow
def test_published_lists_load(shared):
    animals = shared / "lists/THUOCL_animal.txt"
    words = {line.split("\t")[0].strip() for line in animals.read_text("utf-8-sig").splitlines()}
    assert set(read_dictionary(animals).words) == set(read_jieba_dictionary(animals).words) == words
    own = Path(pytest.importorskip("jieba").__file__).with_name("dict.txt")
    assert read_dictionary(own) == read_jieba_dictionary(own)
