import json
import os
import re
import subprocess
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import pytest

from spacy_mcws import McwsError


def save(files, encoding="utf-8"):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text.encode(encoding))


def contents(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes().decode() for path in files}


@pytest.mark.parametrize(
    ("options", "text", "expected"),
    [
        ("", "\ufeff头发\r\n\n{数量}\r头发", "\ufeff頭髮\r\n\n{数量}\r頭髮"),
        ("--n-process 2 --localize", "“软件”\r\n", "「軟體」\r\n"),
        ("--to simplified", "看著乾隆\n", "看着乾隆\n"),
        ("--region hk", "用户\n", "用戶\n"),
        ("--forms standard --prefer 週,佈", "平台周末公布\n", "平臺週末公佈\n"),
        ("--format json", '{"发送": "发送"}', '{"发送": "發送"}'),
    ],
)
def test_options(mcws, options, text, expected):
    assert mcws(f"convert {options}", text) == expected


def test_the_report_counts_the_swaps_and_is_a_glossary(mcws):
    text = '=软件的"内存"\n这个软件\t“很好”\n'
    localized = mcws("convert --localize --report swaps.tsv", text)
    report = Path("swaps.tsv").read_text(encoding="utf-8")
    assert report.splitlines()[1:] == [
        "软件\t軟體\t…=【软件】的'内存'…\t2",
        "内存\t記憶體\t…=软件的'【内存】'…\t1",
    ]
    save({"mended.tsv": report.replace("記憶體", "內存")})
    mended = mcws("convert --localize --glossary mended.tsv", text)
    assert mended == localized.replace("記憶體", "內存") != localized


def test_the_report_replaces_no_input(mcws):
    save({"a.txt": "软件", "docs/b.md": "软件"})
    for arguments in ("a.txt --report a.txt", "docs --output-dir out --report docs/b.md"):
        with pytest.raises(McwsError, match="input"):
            mcws(f"convert --localize {arguments}")
    assert contents(".") == {"a.txt": "软件", "docs/b.md": "软件"}


def test_alternatives(mcws):
    (ambiguity,) = json.loads(mcws("convert --jsonl", "头发\r\n"))["ambiguous"]
    assert (ambiguity["offset"], ambiguity["candidates"][0][0]) == (1, "髮")


def test_each_file_has_its_own_format_and_lines(mcws):
    save({"a.MD": "`说` 说", "b.log": "`说`"})
    assert mcws("convert a.MD b.log") == "`说` 說\n`說`"


def test_a_page_in_another_encoding_names_its_new_one(mcws):
    save({"a.html": '<meta charset="gbk">说'}, "gbk")
    assert mcws("convert a.html --encoding gbk") == '<meta charset="UTF-8">說'


def test_a_folder_and_what_is_left_out_of_it(invoke):
    save({"in/a.md": "说", "in/b/c.json": '{"说": "说"}', "in/d.png": "说", "in/.git/e.md": "说"})
    save({"in/f.rst": "说", "in/pom.xml": "<project>说</project>"})
    summary = invoke("convert in --output-dir out").stderr
    assert contents("out") == {"a.md": "說", "b/c.json": '{"说": "說"}'}
    assert (
        summary == "Converted 2 of 2 files into out. Left out: 1 hidden, 1 .png, 1 .rst, 1 .xml.\n"
    )


@pytest.mark.parametrize("name", ["a.py", "a.mdx", "a.rst", "a.ipynb", "a.XLF", "a.xml"])
def test_code_and_unknown_formats_are_refused_by_name(mcws, name):
    save({name: "<a>说</a>"})
    with pytest.raises(McwsError, match=f"{name} is .*--format text"):
        mcws(f"convert {name}")
    assert mcws(f"convert {name} --format text") == "<a>說</a>"


@pytest.mark.parametrize(
    ("name", "cure"),
    [("a.DOCX", "Export"), ("a.pdf", "Export"), ("a.zip", "Unpack"), ("a.mo", ".po")],
)
def test_a_binary_file_is_not_advised_to_be_read_as_text(mcws, name, cure):
    Path(name).write_bytes(b"PK\xff")
    with pytest.raises(McwsError, match=cure) as error:
        mcws(f"convert {name}")
    assert "--format" not in str(error.value)


def test_a_path_marks_japanese_and_korean_where_the_text_bears_it_out(mcws):
    android = "<resources><!-- 这些请别动 --><string>学校</string></resources>"
    foreign = {
        "values-ja/strings.xml": android,
        "values-b+ja+JP/strings.xml": android,
        "messages_ja_JP.properties": r"a=\u56fd\u8a9e",
        "ja.lproj/a.strings": '"设置说明" = "学校の国語";',
        "ja/docs/a.txt": "学校の国語",
        "README.ko.md": "한국 国",
    }
    chinese = ["ko/a.txt", "ja/a.md", "ja/zh-CN/a.md", "java/a.md", "jp-travel.md"]
    save({f"in/{name}": text for name, text in (foreign | dict.fromkeys(chinese, "说")).items()})
    mcws("convert in --output-dir out")
    assert contents("out") == foreign | dict.fromkeys(chinese, "說")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_keeps_a_bom_where_its_reader_needs_one(mcws, encoding):
    save({"a.strings": '\ufeff"说" = "说";', "a.html": "\ufeff<p>说"}, encoding)
    assert mcws("convert a.strings") == '"说" = "說";'
    assert mcws("convert a.html") == "\ufeff<p>說"


@pytest.mark.skipif(os.name == "nt", reason="needs modes and symbolic links")
def test_no_output_is_more_open_than_its_source(mcws):
    save({"in/a.md": "说", "in/private/b.md": "说", "old.txt": ""})
    Path("in/a.md").chmod(0o600)
    Path("in/private").chmod(0o700)
    mcws("convert in --output-dir out")
    mcws("convert in/a.md -o old.txt")
    mcws("segment in/a.md -o new.txt")
    for name in ("out/a.md", "out/private", "old.txt", "new.txt"):
        assert not Path(name).stat().st_mode & 0o077
    assert Path("out/private/b.md").stat().st_mode == Path("in/private/b.md").stat().st_mode


@pytest.mark.skipif(os.name == "nt", reason="needs modes and symbolic links")
def test_no_link_is_followed_out_of_a_folder(invoke):
    save({"in/a/a.md": "说", "other/a.md": "by hand"})
    for link, target in {
        "in/b": "../other",
        "in/c.md": "../other/a.md",
        "in/d.md": "a/a.md",
    }.items():
        Path(link).symlink_to(target)
    summary = invoke("convert in --output-dir out").stderr
    assert "link in/b" in summary and "link in/c.md" in summary
    assert contents("out") == {"a/a.md": "說", "d.md": "說"}
    Path("next").mkdir()
    Path("next/a").symlink_to("../other")
    with pytest.raises(McwsError, match="leads out of next"):
        invoke("convert in --output-dir next")
    assert contents("other") == {"a.md": "by hand"}


@pytest.mark.parametrize("options", ["", "--localize"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "  \r\n"])
def test_long_lines_of_plain_text_are_read_across_their_breaks(mcws, options, end):
    text = ("他们一家人" * 4 + "都有很长的{}\n{}。\n{}\n{}\n").replace("\n", end)
    save({"a.txt": text.format(*"头发皇后") * 1000})
    expected = text.format(*"頭髮皇後").replace("们", "們").replace("长", "長")
    assert mcws(f"convert a.txt {options}") == expected * 1000


BOOK = {
    "mimetype": "application/epub+zip",
    "a/book.opf": '<package><metadata><dc:title id="说">{0}</dc:title>'
    '<dc:language>{1}</dc:language></metadata><item href="说.xhtml"/></package>',
    "a/toc.ncx": '<ncx><navLabel><text>{0}</text></navLabel><content src="说.xhtml#说"/></ncx>',
    "a/说.xhtml": '<html xml:lang="{1}"><title/><h1 id="说">{0}&nbsp;</h1><![CDATA[{0}]]></html>',
    "a/style.css": "/* 说 */",
}


def save_book(*values, **others):
    with ZipFile("a.epub", "w") as book:
        for name, text in (BOOK | others).items():
            book.writestr(
                name, text.format(*values), ZIP_STORED if name == "mimetype" else ZIP_DEFLATED
            )


def test_a_book(mcws):
    save_book("说明", "zh-CN")
    mcws("convert a.epub -o b.epub")
    with ZipFile("b.epub") as book:
        members = [(name, book.read(name).decode()) for name in book.namelist()]
        assert book.getinfo("mimetype").compress_type == ZIP_STORED
    assert members == [(name, text.format("說明", "zh-TW")) for name, text in BOOK.items()]


def test_a_book_in_utf16(mcws):
    page = '<?xml version="1.0" encoding="{}"?><html>{}</html>'
    save_book("说明", "zh-CN")
    with ZipFile("a.epub", "a") as book:
        book.writestr("a/b.xml", page.format("UTF-16", "说").encode("utf-16"))
    mcws("convert a.epub -o b.epub")
    with ZipFile("b.epub") as book:
        assert book.read("a/b.xml").decode() == page.format("UTF-8", "說")


@pytest.mark.parametrize("values", [("a", "zh-CN"), ("国語", "ja")])
def test_a_book_with_no_chinese_comes_back_as_it_was(mcws, values):
    save_book(*values)
    mcws("convert a.epub --output-dir out")
    assert Path("out/a.epub").read_bytes() == Path("a.epub").read_bytes()


@pytest.mark.parametrize(
    ("name", "size", "message"),
    [
        ("a/b.png", 20_000_001, "expands past the limit"),
        ("../b.xhtml", 1, "outside the book"),
        ("a/toc.ncx", 1, r"a\.epub:a/toc\.ncx, line 1"),
    ],
)
def test_a_bad_book_is_refused(mcws, name, size, message):
    save_book("说明", "zh-CN", **{name: "a" * size})
    with pytest.raises(McwsError, match=message):
        mcws("convert a.epub -o b.epub")
    assert os.listdir() == ["a.epub"]


def test_a_bad_file_leaves_its_old_output_and_stops_no_other(mcws):
    save({"in/a.json": '["说",\n', "in/b.txt": "说", "out/a.json": "old"})
    with pytest.raises(McwsError, match="1 of 2 files"):
        mcws("convert in --output-dir out")
    with pytest.raises(McwsError, match=r"a\.json, line 2"):
        mcws("convert in/b.txt in/a.json -o out/all.txt")
    assert contents("out") == {"a.json": "old", "b.txt": "說"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("in", "--output-dir"),
        ("in other --output-dir out", "would both become"),
        ("in/a.md -o in/a.md", "same file"),
        ("--output-dir out", "not stdin"),
        ("in --output-dir in/docs", "inside the other"),
        ("in --output-dir .", "inside the other"),
        ("in/a.md --output-dir in", "also an input"),
        ("--to simplified --forms common", "do not go together"),
        ("--topic general", "needs --localize"),
        ("--glossary in/a.md", "needs --localize"),
        ("--format docx", "Unknown format"),
    ],
)
def test_refusals_lose_nothing(mcws, options, message):
    files = {"in/a.md": "说", "in/docs/a.md": "by hand", "other/a.md": "说"}
    save(files)
    with pytest.raises(McwsError, match=message):
        mcws(f"convert {options}")
    assert contents(".") == files


def test_a_phrase_file(mcws):
    save({"phrases": "\ufeff简体,繁体\r\n计划, 計劃,\r\n,,"})
    assert mcws("convert --phrases phrases", "简体的计划") == "簡體的計劃"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("计划", "two columns"),
        ("计划,計劃,注", "two columns"),
        ("计划 計", "same length"),
        ("計劃,计划", "swapped"),
        ("头发 頭發", "earlier line"),
    ],
)
def test_a_bad_phrase_is_reported_with_its_line(mcws, line, message):
    save({"phrases": f"头发 頭髮\n{line}"})
    with pytest.raises(McwsError, match=f"phrases, line 2: .*{message}"):
        mcws("convert --phrases phrases", "这个计划")


def test_a_glossary_file(mcws):
    save({"terms.csv": '原文,译文\n软件,"App, 應用"\n账号,Apple ID\n'}, "gb18030")
    save({"a.txt": "软件和账号"}, "gb18030")
    output = mcws("convert a.txt --localize --glossary terms.csv --encoding gb18030")
    assert output == "App, 應用和Apple ID"


def test_a_term_counts_as_a_users_word(mcws):
    save({"terms": "岚小桔,Lan\n和服,Kimono\n个人,Solo"})
    output = mcws("convert --localize --glossary terms", "我买了岚小桔饮料\n产品和服务\n他一个人住")
    assert [bool(re.search("[a-z]", line)) for line in output.split("\n")] == [True, False, False]


@pytest.mark.parametrize("terms", ["帳號,用户名", "用户名,帳號"])
def test_a_glossary_toward_the_mainland_has_its_columns_in_either_order(mcws, terms):
    save({"terms": terms})
    assert mcws("convert --to simplified --localize --glossary terms", "「帳號」") == "“用户名”"


def test_the_folder_tells_the_topic_of_a_short_file(mcws):
    save({"in/a.json": r'["\u65b0\u5efa\u9879\u76ee"]'})
    save({"in/b.md": "请在终端运行命令，编译源代码，并配置服务器的数据库和内存。\n" * 5})
    outputs = {}
    for topic in ("auto", "computing", "general"):
        mcws(f"convert in --localize --topic {topic} --output-dir {topic}")
        outputs[topic] = contents(topic)["a.json"]
    assert outputs["auto"] == outputs["computing"] != outputs["general"]


def test_plain_text_waits_for_no_other_command_or_format():
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules))"
    code = f"{report}; from spacy_mcws.cli.app import main; main()"
    loaded = subprocess.check_output([sys.executable, "-c", code, "convert"], input=b"")
    assert b"cli.convert_files" in loaded
    assert not re.search(rb"cli\.adapt|model\.cutter|documents\.readers", loaded)


def test_neither_spacy_nor_torch_is_imported():
    save({"a.md": "软件"})
    command = [sys.executable, "-X", "importtime", "-m", "spacy_mcws", "convert", "--localize"]
    done = subprocess.run([*command, "a.md"], capture_output=True, encoding="utf-8", check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.stdout == "軟體"
    assert "numpy" in imported and not imported & {"spacy", "torch"}
