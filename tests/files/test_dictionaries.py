import io

import pytest

from spacy_mcws import McwsError
from spacy_mcws.files.dictionaries import as_dictionary, read_dictionary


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
            "维生素 C",
            "mg/dL",
            "km/h",
        ],
        *["C#", "#话题#", "塞翁失马，焉知非福", "Edu Trust认证", "5G手机", "玛丽·居里", "关键词"],
    ],
)
def test_words_that_look_like_columns(word):
    assert read(word) == read(f"{word} 5") == read(f"{word} 5 nz") == [word]


def test_a_number_after_latin_letters():
    assert read("云计算 5", "C++ 5") == ["云计算", "C++"]
    assert read("云计算", "iPhone 15 1") == ["云计算", "iPhone 15"]
    assert read("云计算", "iPhone 15") == ["云计算", "iPhone", "iPhone 15"]
    assert read('"小米 14"', '"a,b"') == ["小米 14", "a,b"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("苹果,香蕉", "'香蕉' follows the word"),
        ("苹果 香蕉 橘子", "'香蕉' follows the word"),
        ("苹果、香蕉", "'香蕉' follows the word"),
        ("7\t苹果", "the number 7 comes before"),
        ("1. 苹果", "the number 1. comes before"),
        ("苹果 5 n 水果", "'水果' follows the word"),
        ("苹果 5 水果", "'水果' follows the word"),
        ('"苹果', "a quote opens"),
        (",5,n", "the first column"),
        ("长" * 101, "longer than 100"),
        ("---", "no line"),
    ],
)
def test_a_line_that_is_not_understood_is_named(line, cause):
    with pytest.raises(McwsError, match=f"line 2: {cause}"):
        read("云计算", line)


def test_paths_open_files_and_their_lines_read_alike(tmp_path):
    path = tmp_path / "words.txt"
    path.write_bytes("\ufeff云计算 5\r\n\r\n如果放 0\r\n创新办 3 i".encode())
    with path.open(encoding="utf-8") as text, path.open("rb") as binary:
        lines = path.read_text("utf-8").splitlines(keepends=True)
        for source in (path, text, binary, lines):
            assert as_dictionary(source) == (["云计算", "创新办"], ["如果放"], {"创新办": "i"})
    assert as_dictionary(["云计算 5"]).words == ["云计算 5"]


def test_encodings(tmp_path):
    path = tmp_path / "words.txt"
    path.write_bytes(b"ok\n" + "云计算".encode("gb18030"))
    assert read_dictionary(path, "gb18030") == ["ok", "云计算"]
    with pytest.raises(McwsError, match="line 2: not in the encoding"):
        read_dictionary(path)
    with path.open(encoding="utf-8") as text, pytest.raises(McwsError, match="encoding"):
        as_dictionary(text)
