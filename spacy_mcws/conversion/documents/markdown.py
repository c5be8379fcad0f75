"""CommonMark with GitHub's and MkDocs's extensions, by pulldown-cmark, which gives offsets."""

import re
from typing import Any

import numpy as np

from .anchors import IMAGE_EDGE
from .document import Document
from .html import HtmlReader
from .syntax import REFERENCE, Syntax
from .yaml import read_front_matter

_EMPHASES = {"Emphasis", "Strong", "Strikethrough"}
_INLINE = {*_EMPHASES, "Link", "Image"}
_DESTINATION = re.compile(r"\][(:]\s*+(?:<([^<>]*+)>|(\S*+))")
_TITLE = re.compile(
    r"""\s(?:"((?:[^"\\]|\\.)*+)"|'((?:[^'\\]|\\.)*+)'|\(((?:[^()\\]|\\.)*+)\))\s*+\)?\Z"""
)
_ID = re.compile(r"\{:? ?(?:\.\S+ )?#([^\s{}]++)")
# The head of an admonition or a tab, whose body is indented as a list item's is.
_ADMONITION = re.compile(
    r"""^([ \t>]*+)(?:!!!|\?\?\?|===(?=[+!]* +"))(?:[+!]+ (?=\S)| +(?=\S)|[a-z])""", re.M
)
_BRACKETED_LINK = re.compile(r"\[\[([^\[\]\n]*+)\]\](?=[(\[])")

# Not every renderer takes a backslash before more than the first group.
_SPECIAL = re.compile(r"""([`*_\[\](){}#!|]|^[-+.]|(?<=\d)\.(?!\S))|[\\<>&"'~$]|^[\s=:?]|\s$""")


def _escape(text: str) -> str:
    return _SPECIAL.sub(lambda match: f"\\{match[0]}" if match[1] else f"&#{ord(match[0])};", text)


_TEXT = Syntax(_escape)
_WITH_REFERENCES = Syntax(_escape, re.compile(REFERENCE))


def read_markdown(document: Document) -> None:
    import pyromark

    flags = pyromark.Options
    options = (
        flags.ENABLE_TABLES
        | flags.ENABLE_FOOTNOTES
        | flags.ENABLE_STRIKETHROUGH
        | flags.ENABLE_TASKLISTS
        | flags.ENABLE_WIKILINKS
        | flags.ENABLE_DEFINITION_LIST
    )
    first = read_front_matter(document)
    shadow = _as_commonmark(document.source[first:])
    # The parser counts bytes: the number of characters that start before each.
    is_first = np.frombuffer(shadow.encode(), dtype=np.uint8) & 0xC0 != 0x80
    offsets = np.concatenate([[0], np.cumsum(is_first)]) + first
    reader = _Reader(document)
    for event, span in pyromark.events_with_range(shadow, options=options):
        reader.read(event, int(offsets[span["start"]]), int(offsets[span["end"]]))
    for definition in pyromark.reference_definitions(shadow, options=options).values():
        start, end = (int(offsets[definition["span"][side]]) for side in ("start", "end"))
        _read_target(document, document.source.find("]:", start), end, definition["title"])
    reader.finish()
    document.anchors.ids.update(_ID.findall(document.source))


def _as_commonmark(text: str) -> str:
    """A text of the same length, in which the parser sees the structure that a site does."""
    text = re.sub(r"\r(?!\n)", "\n", text)
    text = _ADMONITION.sub(lambda m: f"{m[1]}-   ".ljust(len(m[0]), "x"), text)
    return _BRACKETED_LINK.sub(r"[x\1x]", text)  # [[text]](url) is no wiki link


class _Reader:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._html = HtmlReader(document)
        self._block_depth = 0  # of the HTML elements that blocks have left open
        self._skip_to = 0  # the text of code, and of a link that is its own target
        self._shortcuts: list[tuple[int, int, int, str]] = []
        self._emphases: list[tuple[int, int]] = []

    def read(self, event: Any, start: int, end: int) -> None:
        kind, value = _unwrap(event)
        passage = self._html.passage
        if kind in ("Start", "End"):
            tag, details = _unwrap(value)
            if tag not in _INLINE:
                passage.end(is_heading=(kind, tag) == ("End", "Heading"))
                self._html.close_to(self._block_depth, start)  # a stray <code> ends here
            if tag == "Image":
                passage.hide(IMAGE_EDGE)
            if kind == "Start" and start >= self._skip_to:
                self._start(tag, details, start, end)
        elif start < self._skip_to or kind == "FootnoteReference":
            return
        elif kind == "Text" and not self._html.is_hidden:
            passage.add(start, end, _TEXT if len(value) == end - start else _WITH_REFERENCES)
        elif kind == "InlineHtml":
            self._html.read(start, end)
        elif kind in ("SoftBreak", "HardBreak"):
            passage.break_line(is_wrap=kind == "SoftBreak")
        else:
            passage.hide(value if isinstance(value, str) else "")

    def finish(self) -> None:
        """Mend the markup that depends on text which has changed."""
        document, source = self._document, self._document.source
        self._html.close_to(0, len(source))
        # Beside punctuation, as a glossary may write it, a * that touches a letter is no emphasis.
        firsts = {start: text[:1] for start, _, text in document.edits}
        lasts = {end: text[-1:] for _, end, text in document.edits}
        for start, end in self._emphases:
            head, tail = source[start : start + 4], source[max(end - 4, start) : end]
            first = firsts.get(start + len(head) - len(head.lstrip("*~")), "x")
            last = lasts.get(end - len(tail) + len(tail.rstrip("*~")), "x")
            for at, inner, outer in ((start, first, start - 1), (end, last, end)):
                if not inner.isalnum() and source[outer : outer + 1].isalnum():
                    document.edit(at, at, "<!---->")
        for start, end, size, label in self._shortcuts:  # [说明] becomes [說明][说明]
            if document.written(start + 1, end - 1) != source[start + 1 : end - 1]:
                document.edit(end, end + size, f"[{label}]")

    def _start(self, tag: str, details: Any, start: int, end: int) -> None:
        if tag in ("Link", "Image"):
            self._start_link(details, start, end)
        elif tag in _EMPHASES:
            self._emphases.append((start, end))
        elif tag in ("CodeBlock", "HtmlBlock"):
            self._skip_to = end
        if tag == "HtmlBlock":
            self._html.read(start, end)
            self._block_depth = self._html.depth

    def _start_link(self, link: Any, start: int, end: int) -> None:
        document = self._document
        kind, details = _unwrap(link["link_type"])
        if kind == "WikiLink":
            first = document.source.index("[[", start) + 2
            document.links.append((first, first + len(link["dest_url"])))
        if kind in ("Autolink", "Email") or (kind == "WikiLink" and not details["has_pothole"]):
            self._skip_to = end
            self._html.passage.hide(link["dest_url"])
        elif kind == "Inline":
            _read_target(document, document.source.rfind("](", start, end), end - 1, link["title"])
        elif kind in ("Shortcut", "Collapsed"):
            end -= 2 * document.source.endswith("][]", start, end)
            self._shortcuts.append((start, end, 2 * (kind == "Collapsed"), link["id"]))


def _unwrap(value: Any) -> tuple[str, Any]:
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


def _read_target(document: Document, start: int, end: int, title: str | None) -> None:
    """What follows the text of a link, or the label of a definition."""
    if (match := _DESTINATION.match(document.source, start, end)) and match.lastindex:
        document.links.append(match.span(match.lastindex))
    if title and (match := _TITLE.search(document.source, start, end)) and match.lastindex:
        document.convert(*match.span(match.lastindex), _WITH_REFERENCES)
