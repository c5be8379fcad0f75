"""A converted site, as its reader sees it."""

import re
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import quote, unquote, urljoin

import pytest
from markdown_it import MarkdownIt

PAGES = {
    "index.md": f"""# 软件说明

[安装](#安装说明)，[[设置]](guide/setup.md#设置-v2_x内存)，[引用][r]，[编码](#{quote("安装说明")})。
<a href="#安装说明-1">第二个</a>，[固定](#固定锚点)，[二维码](#扫二维码)，[账号](#帐号)。

[r]: ./guide/setup.md#后记 "标题"

## 安装说明

---
这是说明

---

## 安装说明

<a id="固定锚点"></a>

## 固定锚点吗

## 扫二维码

## 账号

## 帐号

!!! note "注意"

    这是说明，见[设置](guide/setup.md#后记)。

    ```
    print("已发货")
    ```

    ??? tip "细节"
        更多说明

=== "选项"

    1. 请选择

        第二段说明
""",
    "guide/setup.md": """# 设置 `v2_x`：“内存”

| 名称 | 说明 |
|---|---|
| `已发货` | [返回](../index.md#安装说明) |

后记
----
""",
}
MKDOCS = """site_name: a
docs_dir: {0}
site_dir: {0}-site
markdown_extensions:
  [admonition, pymdownx.details, pymdownx.superfences, pymdownx.tabbed: {{alternate_style: true}},
   toc: {{slugify: !!python/name:markdown.extensions.toc.slugify_unicode ""}}]
"""
SIMPLIFIED = set("软说装设内编码个锚点维账帐标题后记这扫吗见细节选项请称")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.ids, self.links, self.prose, self.code = [], [], [], "", ""
        self.is_code = False
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.tags.append(tag)
        self.ids.append(attrs.get("id"))
        self.links += [attrs["href"]] if "#" in attrs.get("href", "") else []
        self.is_code = tag == "code" or self.is_code

    def handle_endtag(self, tag):
        self.is_code = tag != "code" and self.is_code

    def handle_data(self, data):
        self.code += data * self.is_code
        self.prose += data * (not self.is_code)


def by_markdown_it(folder):
    """With GitHub's anchors."""
    pages = {}
    for name in PAGES:
        markdown, slugs = MarkdownIt("gfm-like", {"linkify": False}), []
        tokens = markdown.parse(Path(folder, name).read_text("utf-8").partition("!!!")[0])
        for at, token in enumerate(tokens):
            if token.type == "heading_open":
                text = "".join(child.content for child in tokens[at + 1].children)
                slug = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
                token.attrSet("id", f"{slug}-{slugs.count(slug)}".removesuffix("-0"))
                slugs.append(slug)
        pages[f"/{name}"] = Page(markdown.renderer.render(tokens, markdown.options, {}))
    return pages


def by_mkdocs(folder):
    build = pytest.importorskip("mkdocs.commands.build")
    from mkdocs.config import load_config

    Path("mkdocs.yml").write_text(MKDOCS.format(folder))
    build.build(load_config("mkdocs.yml"))
    site = Path(f"{folder}-site")
    return {
        at: Page((site / f".{at}index.html").read_text("utf-8")) for at in ("/", "/guide/setup/")
    }


def targets(pages):
    """The page and the element that each link reaches, or None."""
    for address, page in pages.items():
        for link in page.links:
            other, _, fragment = unquote(urljoin(address, link)).partition("#")
            ids = pages[other].ids
            yield (other, ids.index(fragment)) if fragment in ids else None


@pytest.mark.parametrize("options", ["", "--localize --glossary terms"])
@pytest.mark.parametrize("render", [by_markdown_it, by_mkdocs])
def test_a_converted_site_reads_and_links_as_before(mcws, render, options):
    Path("cn/guide").mkdir(parents=True)
    for name, text in PAGES.items():
        Path("cn", name).write_text(text, "utf-8")
    second = "帳號" if render is by_markdown_it else "帳戶"  # equal headings get GitHub's numbers
    Path("terms").write_text(f"二维码,QR 碼\n内存,記憶體\n账号,帳號\n帐号,{second}", "utf-8")
    mcws(f"convert cn --output-dir tw {options}")
    before, after = render("cn"), render("tw")
    for old, new in zip(before.values(), after.values(), strict=True):
        assert (new.tags, new.code) == (old.tags, old.code)
        assert SIMPLIFIED & set(old.prose) and not SIMPLIFIED & set(new.prose)
    worked = [pair for pair in zip(targets(before), targets(after), strict=True) if pair[0]]
    assert len(worked) >= 9
    assert [new for _, new in worked] == [old for old, _ in worked]


@pytest.mark.parametrize(
    ("link", "follows"),
    [
        *[(link, True) for link in ("b.md", "b", "./b.html", "../b/", "/d/b", "/base/d/b/", "./")],
        *[(link, False) for link in ("https://a.com/d/b", "c.md", "../b.md", "e.html")],
    ],
)
def test_a_link_follows_only_a_heading_that_was_converted(mcws, link, follows):
    Path("cn/d").mkdir(parents=True)
    for name in ("d/b.md", "d/README.md"):
        Path("cn", name).write_text("# :smile: 说明", "utf-8")
    Path("cn/d/e.html").write_text("<h1 id=说明>说明</h1>", "utf-8")
    Path("cn/d/a.md").write_text(f"[a]({link}#说明)", "utf-8")
    mcws("convert cn --output-dir tw")
    assert Path("tw/d/a.md").read_text("utf-8") == f"[a]({link}#{'說明' if follows else '说明'})"
