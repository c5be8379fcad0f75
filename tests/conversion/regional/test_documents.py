"""In each template, ‹› holds what a reader sees and «» what a program reads."""

import copy
import json
import re
import tomllib
import tracemalloc
from html import unescape
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from spacy_mcws.conversion.documents.readers import read_document
from spacy_mcws.errors import McwsError

TIMING = "00:00:01,000 --> 00:00:02,500"
# For each format: how a file starts, the blocks that may follow in any order, and how it ends.
TEMPLATES = {
    "markdown": (
        "---\ntitle: '‹›'\nslug: «»\ndescription: >\n  ‹›\n\n  ‹›\ntags: [«»]\n---\n\n",
        [
            "# ‹›\n\n",
            "‹› [‹›](./«».md '‹›') `«»` ![‹›](«».png)\n‹›\n\n",
            "```«»\n«»\n```\n\n",
            "---\n\n    «»\n\n",
            "[‹›][r«»]\n\n",
            "> - *‹›* <b class='«»'>‹›</b> <code>«»</code> <http://a/«»>\n\n",
            "| ‹› | b |\n|-|-|\n| `«»` | ‹›\\|&amp; |\n\n",
            "‹› <code>«»\n\n‹›\n\n<div translate=no>\n\n«»\n\n</div>\n\n",
            "<div id='«»'>\n‹›<!-- «» -->\n</div>\n\n",
            "‹›[^n«»] [[w«»]]\n\n[^n«»]: ‹›\n\n",
            "---\n‹›\n\n---\n‹› [[‹›]](«».md)\n\n",
            '!!! note "‹›"\n\n    ‹›\n\n    ```\n    «»\n    ```\n\n.\n\n',
            '=== "‹›"\n    ???+ tip\n        ‹›\n\n            «»\n\n.\n\n',
        ],
        "[r«»]: /«» (‹›)\n",
    ),
    "html": (
        "<!DOCTYPE html>\n<title>‹›</title><meta name=description content='‹›'>",
        [
            "<p class='«»' TITLE = \"‹›\">‹› &amp; <a href=/«»>‹›</a>\n",
            "<script>if (a<b) '«»<p>«»'</script><style>/*«»*/</style>",
            "<pre>«»<b>«»</b></pre>‹›<!-- «» -->",
            "<div translate=no><div>«»</div>«»</div>‹›",
            "<img alt='‹›' src='«»'/><input name='«»' value='«»' placeholder='‹›'>",
            "<select><option value='«»'>‹›</select> a < b & ‹›",
            "<dl><dt translate=no>«»<dd>‹›</dl><table><tr><th translate=no><b>«»<td>‹›</table>",
            "<p translate=no>«»<div>‹›</div><div translate=no>«»<b translate=yes>‹›</b></div>",
            "<p lang=ja title='«»'>«»<i lang=zh>‹›</i></p><![«»]><textarea>‹›<code>‹›</textarea>",
        ],
        "",
    ),
    "json": (
        "[\n",
        ['{"«»" : "‹›", "k«»":\n["‹›\\n\\"\\u00e9\\/", 1.50e3, null]},', '"‹› {x«»}", "\\ud800",'],
        "{}]",
    ),
    "jsonl": ("", ['{"«»": "‹›"}\n', "\n"], ""),
    "po": (
        'msgid ""\nmsgstr ""\n"Last-Translator: «»\\n"\n\n',
        [
            '# «»\n#: «».py:1\nmsgid "a«»"\nmsgstr "‹›\\n"\n"\\"‹›"\n\n',
            'msgctxt "«»"\nmsgid ""\n"a«»"\nmsgid_plural "«»"\nmsgstr[0] "‹› %(n«»)s"\n',
            'domain "«»"\nmsgid\n"a«»" msgid_plural "b"\nmsgstr [0]\n"‹› :ref:`«»`"\n',
            '#~ msgid "«»"\n#~ msgstr "«»"\n',
        ],
        "",
    ),
    "yaml": (
        "# «»\nk«»: [‹›, {k«»: '‹›''s'}] # «»\n",
        [
            "a«»: ‹›\n  ‹›\n",
            'b«»:\n  - "‹›\\t\\\n    ‹›"\n  - &x«» ‹›\n  - *x«»\n  - !include x«»\n',
            "c«»: |- # «»\n  ‹›\n\n  # ‹›\n",
            "? [x«», {y«»: z«»}]\n: >\n  ‹›\n",
            "ja:\n  k: ののの«»\n---\nempty:\n",
        ],
        "",
    ),
    "properties": (
        "",
        ["# «» = «»\\\n  ! «»\n", "«» = ‹›\\\n   #‹›\\n\n", "«»\\ «»\\=«»:‹›\n", "«» ‹› {0}\n«»\n"],
        "",
    ),
    "android": (
        '<?xml version="1.0"?>\n<!DOCTYPE resources [<!ENTITY app "‹›">]>\n<resources>\n',
        [
            '<!-- «» --><string name="«»">‹› &app; \\\'<b>‹›</b>&amp;</string>\n',
            '<string name="a" translatable="false">«»</string><string name="b">@string/«»</string>',
            '<plurals name="«»"><item>‹›<xliff:g id="«»">«»</xliff:g></item></plurals>',
            '<string-array name="a"><item><![CDATA[<a href="«»">‹›</a>]]></item></string-array>\n',
            '<array name="«»"><item>‹›</item><item>@drawable/«»</item></array>',
            '<string xml:lang="ja-JP">«»<b>«»</b></string>',
            '<style name="a"><item name="b">«»</item></style><string name="c"/>',
        ],
        "</resources>",
    ),
    "strings": (
        "",
        ['/* "«»" = "«»";\n*/\n"«»" = "‹›\\"";\n', '// "«»"\nkey="‹›\n‹›"/*«»*/;', '"«»";\n'],
        "",
    ),
    "vtt": (
        "WEBVTT «»\n\n",
        [
            "«»\n00:01.000 --> 00:02.500 region:«»\n<v «»>‹›&amp;\n<c.«»>‹›</c><00:02.000>\n\n",
            "00:01.000 --> 00:02.500\n‹›<lang ja><b>«»</b>\n«»<lang zh>‹›</lang>«»</lang>‹› \n\n",
            "NOTE «»\n«»\n\nSTYLE\n::cue(#«») {}\n\n",
        ],
        "",
    ),
    "srt": (
        "",
        [f"1\n{TIMING}\n‹›\n<font face='«»'>‹›</font>\n\n", f"2\n{TIMING} X1:2\n{{\\fn«»}}‹›\n\n"],
        "3\n",
    ),
    "ass": (
        "[Script Info]\nTitle: «»\n[V4+ Styles]\nStyle: «»,«»\n"
        "[Events]\nFormat: Start, Style, Name, Text\n",
        ["Dialogue: 0:00:01.00,«»,«»,{\\fn«»}‹›\\N‹›, ‹›\n", "Comment: 0:00:01.00,«»,,«»\n"],
        "",
    ),
}
EACH_FORMAT = pytest.mark.parametrize("format", TEMPLATES)


@st.composite
def templates(draw, format):
    head, blocks, tail = TEMPLATES[format]
    text = "".join([head, *draw(st.lists(st.sampled_from(blocks), max_size=5)), tail])
    return draw(st.sampled_from(["", "\ufeff"])) + text.replace(
        "\n", draw(st.sampled_from(["\n", "\r\n", "\r"]))
    )


def fill(template, seen, read):
    return template.replace("‹›", seen).replace("«»", read)


def rewritten(n, source, format, localize=False):
    rewrite = (lambda text: n.rewriter.localize(text, "tw", "computing")) if localize else n.convert
    return read_document(source, format, rewrite, "file").finish("tw")


@EACH_FORMAT
@settings(max_examples=25)
@given(data=st.data())
def test_only_what_a_reader_sees_changes(loaded, format, data):
    template = data.draw(templates(format))
    read = data.draw(st.text("软件发说𠮷é", min_size=1, max_size=4))
    source = fill(template, "说软件，对", read)
    assert rewritten(loaded, source, format) == fill(template, "說軟件，對", read)
    assert rewritten(loaded, source, format, localize=True) == fill(template, "說軟體，對", read)


@EACH_FORMAT
@settings(max_examples=25)
@given(data=st.data())
def test_a_file_with_no_han_comes_back_as_it_was(loaded, format, data):
    words = st.text("ab“”’é😀", min_size=1, max_size=5)
    source = fill(data.draw(templates(format)), data.draw(words), data.draw(words))
    assert rewritten(loaded, source, format, localize=True) == source


@EACH_FORMAT
@settings(max_examples=60)
@given(data=st.data())
def test_a_damaged_file_is_refused_or_loses_nothing(loaded, format, data):
    source = fill(data.draw(templates(format)), "说", "说")
    at = data.draw(st.integers(0, len(source)))
    junk = data.draw(st.text("<>[]()\"'\\&#!{}`\r\n\x00 说", max_size=3))
    source = source[:at] + junk + source[at + data.draw(st.integers(0, 9)) :]
    try:
        output = rewritten(loaded, source, format)
    except McwsError as error:
        assert re.match(r"file(, line \d+: | is XML)", str(error))
    else:
        has_grown = format in ("markdown", "html") and len(output) > len(source)  # a label, a value
        assert has_grown or output.replace("說", "说") == source


@pytest.mark.parametrize(
    ("format", "source", "expected"),
    [
        ("json", r'["\u53d1\u9001", "\u53D1"]', r'["\u767c\u9001", "\u767C"]'),
        ("html", "&#21457;&#x53D1;送", "&#30332;&#x767C;送"),
        ("html", "你的头\n  <b>发</b>真好看", "你的頭\n  <b>髮</b>真好看"),
        ("markdown", "你的头\n发真好看", "你的頭\n髮真好看"),
        ("markdown", "[说明] [说明][]\n\n[说明]: a", "[說明][说明] [說明][说明]\n\n[说明]: a"),
        ("po", 'msgid "a"\nmsgstr "头"\n"发"', 'msgid "a"\nmsgstr "頭"\n"髮"'),
        ("properties", "a=\\u5934\\\n  \\u53D1", "a=\\u982d\\\n  \\u9AEE"),
        ("strings", r'"a" = "\U53d1\U9001";', r'"a" = "\U767c\U9001";'),
        ("yaml", r'a: "\u53d1\U00009001"', r'a: "\u767c\U00009001"'),
        ("srt", f"1\n{TIMING}\n你的头\n发真好看", f"1\n{TIMING}\n你的頭\n髮真好看"),
        ("ass", "[Events]\nDialogue: ,,,,,,,,,头\\N发", "[Events]\nDialogue: ,,,,,,,,,頭\\N髮"),
    ],
)
def test_text_is_read_through_escapes_and_wrapping(loaded, format, source, expected):
    assert rewritten(loaded, source, format) == expected


@pytest.mark.parametrize(
    ("format", "source", "expected"),
    [
        ("html", '<html lang="zh-CN">说', '<html lang="zh-TW">說'),
        ("html", '<html lang="zh-CN">a', '<html lang="zh-CN">a'),
        ("html", '<html lang="en">说', '<html lang="en">說'),
        (
            "html",
            "<meta property=og:locale content=zh_CN>说",
            "<meta property=og:locale content=zh_TW>說",
        ),
        ("html", '<?xml encoding="gb2312"?>说', '<?xml encoding="UTF-8"?>說'),
        ("html", "<title>用 <code> 标签</title>说", "<title>用 <code> 標籤</title>說"),
        ("html", "<option> 已发货\n<option>好", '<option value="已发货"> 已發貨\n<option>好'),
        ("markdown", "---\nlang: zh-hans\n---\n说", "---\nlang: zh-hant\n---\n說"),
        ("markdown", "---\nlang: ja\n---\n国語", "---\nlang: ja\n---\n国語"),
        ("markdown", "---\n说\n---\n", "---\n說\n---\n"),
        ("markdown", "+++\ntitle = '说'\nslug = '说'\n+++", "+++\ntitle = '說'\nslug = '说'\n+++"),
        ("yaml", "zh-CN:\n  a: 说", "zh-TW:\n  a: 說"),
        ("yaml", "ja: {a: 国語}\nb: {ja: 日语}", "ja: {a: 国語}\nb: {ja: 日語}"),
        ("json", '{"ja": ["国語"], "ko": "韩语"}', '{"ja": ["国語"], "ko": "韓語"}'),
        ("yaml", "zh-CN: 说\nen: a", "zh-CN: 說\nen: a"),
        ("json", '{"@@locale": "zh_Hans_CN", "a": "说"}', '{"@@locale": "zh_Hant_TW", "a": "說"}'),
        ("json", '[{"lang": "zh-CN", "a": "说"}]', '[{"lang": "zh-CN", "a": "說"}]'),
        (
            "po",
            'msgid ""\nmsgstr "Language: zh_CN\\n"\nmsgid "a"\nmsgstr "说"',
            'msgid ""\nmsgstr "Language: zh_TW\\n"\nmsgid "a"\nmsgstr "說"',
        ),
    ],
)
def test_what_a_file_says_of_itself_stays_true(loaded, format, source, expected):
    assert rewritten(loaded, source, format) == expected


@pytest.mark.parametrize(
    ("format", "template"),
    [
        *[("json", f'{{"a": "«»", "{key}": "ja_JP"}}') for key in ("@@locale", "lang", "locale")],
        ("json", '[{"lang": "ja", "a": ["«»"]}, {"lang": "zh", "a": "‹›"}]'),
        ("json", '{"a": {"zh": "‹›", "ja-JP": "«»"}, "name_ja": "«»", "ninja": "‹›"}'),
        ("json", '{"ok": {"a": "‹›"}, "ko": {"a": "‹›"}, "ja": {"a": "‹›"}}'),
        ("json", r'{"ja": {"设置说明": "\u56fd\u8a9e"}}'),
        ("jsonl", '{"a": "«»", "lang": "ja"}\n{"a": "‹›"}'),
        ("yaml", "ok:\n  a: ‹›\nko:\n  a: ‹›"),
        ("yaml", "ko:\n  a: 한국\n  b: 国\nc: ‹›"),
        ("yaml", "- {lang: ja, a: «»}\n- a: ‹›\n  ja: «»"),
        ("android", '<resources tools:locale="ja"><string>«»</string></resources>'),
        ("android", '<resources xml:lang="ja"><string>«»</string></resources>'),
        ("html", '<meta http-equiv="Content-Language" content="ja"><p>«»'),
        ("ass", "[Events]\nDialogue: ,,,OP-JP,,,,,,«»\nDialogue: ,,,OP-CN,,,,,,‹›"),
    ],
)
def test_only_what_is_marked_as_japanese_or_korean_stays(loaded, format, template):
    source = fill(template, "学习说话", "学校の国語")
    assert rewritten(loaded, source, format) == fill(template, "學習說話", "学校の国語")


@pytest.mark.parametrize(
    ("heading", "old", "new"),
    [
        ("![图标](a.png) 发布说明", "-发布说明", "-發布說明"),
        ("![图标](a.png) 发布说明", "图标-发布说明", "圖標-發布說明"),
        ("说明 [![构建](a.svg)](b) 书", "说明--书", "說明--書"),
        ("说明\n## ![图](a.png)说明", "说明-1", "說明-1"),
    ],
)
def test_a_link_reaches_a_heading_that_has_an_image(loaded, heading, old, new):
    assert rewritten(loaded, f"[a](#{old})\n## {heading}", "markdown").startswith(f"[a](#{new})")


@pytest.mark.parametrize(
    "text",
    [
        *[
            "C:\\用户\\说明.txt",
            "D:\\我的 软件\\说明",
            "软件\\说明.txt",
            "\\\\服务器\\说明",
            "~/软件",
        ],
        *["图标.png", "图标@2x.PNG", "截图 2.jpg", "@:通用.确认", "@.lower:确认", "{: #说明}"],
        *["指南/快速开始.md", "图片/封面图.png", "快速 开始.md", "说明.jpg?v=1", "说明.md#安装"],
        *["我的 文档/用户 API 说明.docx", "报告（终稿） - 副本.PDF", "备份.tar.gz", "关于 我们.md"],
        *["数据/词表.dic", "图片/封面图final.png", "图片/头像/", "/图片/头像.png?宽=2", "请求.md"],
        *["快速\xa0开始.md", "快速\u3000开始.md", "关于/logo.png", "图片/icons/a.svg"],
        *["指南/第一章：开始.md", "说明.zh-CN.md", "图标.png\r\n~/软件\n", "我的 软件\\说明.txt"],
        *[":ref:`安装说明`", "https://a.com/docs说明", "看 https://a.com/wiki/C语言"],
    ],
)
def test_what_a_program_looks_up_stays(loaded, text):
    assert loaded.convert(text) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("访问 https://a.com/docs查看详情", "訪問 https://a.com/docs查看詳情"),
        ("网址：https://a.com/a?id=1这个网站很好", "網址：https://a.com/a?id=1這個網站很好"),
        ("请编辑config.json", "請編輯config.json"),
        ("仅限.png格式", "僅限.png格式"),
        ("请打开 config.json", "請打開 config.json"),
        ("无法解析 docs/说明.md", "無法解析 docs/说明.md"),
        ("请查看说明.md", "請查看说明.md"),
        ("导出到 快速 开始.md", "導出到 快速 开始.md"),
        ("详见指南/快速开始.md。", "詳見指南/快速开始.md。"),
        ("图在图片/封面图.png这个文件", "圖在图片/封面图.png這個文件"),
        ("先读 说明.md 这个文件", "先讀 说明.md 這個文件"),
        ("输入/输出都写在config.json这个文件", "輸入/輸出都寫在config.json這個文件"),
        ("步骤：把后缀改成.zip", "步驟：把後綴改成.zip"),
        ("这种图常用.png，对吗", "這種圖常用.png，對嗎"),
        ("风吹过山岗/云飘向远方/", "風吹過山崗/雲飄向遠方/"),
        ("这个设置位于/srv/说明.yaml", "這個設置位於/srv/说明.yaml"),
        ("无效的/etc/app.conf", "無效的/etc/app.conf"),
        ("开启/关闭", "開啟/關閉"),
        ("{0,choice,0#没有发货|1#已发货}", "{0,choice,0#沒有發貨|1#已發貨}"),
        ("{数量, choice, 0#无|1<{数量}个}", "{数量, choice, 0#無|1<{数量}個}"),
        ("{时间,time,H时} {时间, date}", "{时间,time,H時} {时间, date}"),
        ("{\n 数量,\n plural, other {个}}", "{\n 数量,\n plural, other {個}}"),
        ("请打开“图标.png”", "請打開“图标.png”"),
        ("请看C:\\用户\\说明.txt这个文件", "請看C:\\用户\\说明.txt這個文件"),
        (":ref:`说明 <说明>` :guilabel:`确认`", ":ref:`說明 <说明>` :guilabel:`確認`"),
    ],
)
def test_the_text_around_it_changes(loaded, text, expected):
    assert loaded.convert(text) == expected


def parsed_html(page):
    """Its tags, and its text with that of its attributes."""
    parser, tags, texts = HTMLParser(), [], []
    parser.handle_data = texts.append
    parser.handle_starttag = lambda tag, attrs: (
        tags.append([tag, *dict(attrs)]),
        texts.extend(value for _, value in attrs),
    )
    parser.feed(page)
    parser.close()
    return tags, "".join(texts).strip("\n")


def unbackslashed(text):
    text = re.sub(r"\\u(\w{4})|\\(.)", lambda m: m[2] or chr(int(m[1], 16)), text)
    return text.encode("utf-16", "surrogatepass").decode("utf-16")


def android_string(source):
    (string,) = ElementTree.fromstring(source)
    assert not len(string) and not re.match(r"""[@?]|(?:\\.|[^\\])*?["']""", string.text)
    return unbackslashed(string.text)


def quoted_value(pattern):
    return lambda source: unbackslashed(re.fullmatch(pattern + r'"((?:\\.|[^"\\])*)";?', source)[1])


def rendered(source):
    return parsed_html(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(source))


# A file with the term in it, and how a program would read the file.
READINGS = [
    ("json", '{"a": "软件"}', json.loads),
    ("json", r'["\u8f6f\u4ef6"]', json.loads),
    *[("yaml", f"a: {s}\nb: 1", yaml.safe_load) for s in ("软件", "[软件]", "'软件'", '"软件"')],
    ("yaml", r'a: "\u8f6f\u4ef6"', yaml.safe_load),
    ("yaml", "a: |\n  软件\n  b", yaml.safe_load),
    ("markdown", "---\ntitle: 软件\n---", lambda source: yaml.safe_load(source[:-3])),
    ("markdown", '+++\ntitle = "软件"\n+++', lambda source: tomllib.loads(source[3:-3])),
    *[("markdown", s, rendered) for s in ("软件", "# 软件", "看**软件**吧", "[软件](a '软件')")],
    ("markdown", "a|b\n-|-\n软件|软件[a](b)", rendered),
    *[("html", s, parsed_html) for s in ("<p>软件", "<img alt=软件>", "<a title='软件'>")],
    ("po", 'msgid "a"\nmsgstr "软件"', quoted_value('msgid "a"\nmsgstr ')),
    ("strings", '"a" = "软件";', quoted_value('"a" = ')),
    ("properties", r"a \u8f6f\u4ef6", lambda s: unbackslashed(re.sub(r"^a *[=:]? *", "", s))),
    ("android", "<resources><string>软件</string></resources>", android_string),
    ("android", "<resources><string><![CDATA[软件]]></string></resources>", android_string),
    ("vtt", f"WEBVTT\n\n{TIMING}\n软件", lambda s: (s.count("-->"), "<" in s, unescape(s))),
]
PIECES = [*"""\\"'<>&*_`~[](){}|#!@?%:,=+-. a1碼😀""", "QR 碼", "1. x", "]]>", "-->", "&lt;", "no"]
VALUES = st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("".join).filter(str.strip)


def replaced(value, new):
    if isinstance(value, dict):
        return {key: replaced(item, new) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(replaced(item, new) for item in value)
    return value.replace("软件", new) if isinstance(value, str) else value


@settings(max_examples=60)
@given(VALUES)
def test_a_glossary_value_stays_text(loaded, value):
    n = copy.copy(loaded)
    n.add_glossary({"软件": value})
    for format, source, read in READINGS:
        shown = value.lstrip() if "|\n" in source else value
        assert read(rewritten(n, source, format, localize=True)) == replaced(read(source), shown)
    # These have no escapes, so markup is written full-width.
    for format, head in (("srt", f"1\n{TIMING}\n"), ("ass", "[Events]\nDialogue: ,,,,,,,,,")):
        text = rewritten(n, head + "软件", format, localize=True).removeprefix(head)
        assert len(text) == len(value) and not re.search(r"[{}\\]", text)
        assert format == "ass" or not re.search("[<>]", text)


def test_a_term_in_code_and_letters_stays_in_ascii(n):
    n.add_glossary({"U盘": "隨身碟"})
    assert rewritten(n, r"a=U\u76d8", "properties", localize=True) == r"a=\u96a8\u8eab\u789f"


def test_a_term_across_a_line_break_loses_nothing(n):
    n.add_glossary({"QR 码": "二維條碼"})
    assert rewritten(n, "QR\n码", "markdown", localize=True) == "二維\n條碼"


def test_escapes_take_a_small_multiple_of_the_file(loaded):
    source = json.dumps({f"key{i}": "请输入你的说明" * 4 for i in range(1000)})
    rewritten(loaded, '"说"', "json")
    tracemalloc.start()
    rewritten(loaded, source, "json")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 10 * len(source)


def test_a_shorter_word_empties_no_line(n):
    n.add_glossary({"操作系统": "系統"})
    cue = f"1\n{TIMING}\n" + "{}\n{}\n"
    assert rewritten(n, cue.format("操作系", "统"), "srt", localize=True) == cue.format("系", "統")


@pytest.mark.parametrize(
    ("format", "source", "line"),
    [
        ("json", '{\r"a": 1,\r\n"b" 2}', 3),
        ("json", "[" * 100_000, 1),
        ("jsonl", "1\n\n{\n", 3),
        ("html", "<p>\n<a href='说>说</a>", 2),
        ("po", 'msgid "a"\nmsgstr "说\n', 2),
        ("po", 'msgid "a"\nmsgid "b"\nmsgstr ""', 2),
        ("po", '\nmsgid "a"\n', 2),
        ("srt", f"1\n{TIMING}\n说\n\n2\n00:00 -> 1\n说", 6),
        ("srt", "说", 1),
        ("ass", "[Events]\nDialogue: 0,说", 2),
        ("ass", "说", 1),
        ("vtt", "WEBVTT\n\n00:01 -> 2 --> x\n说", 3),
        ("yaml", "a: 1\nb: c: 说", 2),
        ("yaml", "a: 1\nb: \x00", 2),
        ("markdown", "---\ntitle: a: 说\n---\n", 2),
        ("strings", '"a" = "说";\n"b" = "说"\n', 2),
        ("android", "<resources>\n<string>说</item>", 2),
        ("android", '<!DOCTYPE r [\n<!ENTITY a SYSTEM "other.xml">]><resources>&a;</resources>', 2),
        ("android", '<!DOCTYPE r [<!ENTITY a "&b;&b;"><!ENTITY b "c">]><resources/>', 1),
        ("android", f'<!DOCTYPE r [<!ENTITY a "{"a" * 9999}">]><resources b="{"&a;" * 1001}"/>', 1),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_file_that_does_not_parse_is_named_with_its_line(loaded, format, source, line):
    with pytest.raises(McwsError, match=f"^file, line {line}: not valid"):
        rewritten(loaded, source, format)
