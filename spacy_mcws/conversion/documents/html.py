"""HTML, by the standard library's parser."""

import re
from collections import defaultdict
from collections.abc import Iterator
from html import escape, unescape
from html.parser import HTMLParser
from typing import NamedTuple

from .anchors import Anchors
from .document import Document, ParseError, Passage
from .labels import FOREIGN, language_named
from .syntax import CDATA, MARKUP

_CODE = {"code", "pre", "kbd", "samp", "var", "tt", "xmp"}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_INLINE = {
    *("a", "abbr", "b", "bdi", "big", "cite", "del", "dfn", "em", "font", "i", "ins", "mark"),
    *("q", "ruby", "s", "small", "span", "strike", "strong", "sub", "sup", "time", "u", "wbr"),
    *("code", "kbd", "samp", "var", "tt", "img", "br"),
}
_VOID = {
    *("area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source"),
    *("track", "wbr"),
}
_BLOCKS = {
    *("address", "article", "aside", "blockquote", "center", "dd", "details", "dialog", "div"),
    *("dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header", "hgroup", "hr"),
    *("li", "main", "menu", "nav", "ol", "p", "pre", "section", "summary", "table", "ul"),
    *_HEADINGS,
}
_ROWS = {"tr", "thead", "tbody", "tfoot"}
# Elements that need no end tag: the start tags that end each, unless one of the last lies between.
_IMPLIED_ENDS = [
    ({"p"}, _BLOCKS, {"button", "table", "td", "th", "template", "object"}),
    ({"li"}, {"li"}, {"ul", "ol", "menu", "table"}),
    ({"dt", "dd"}, {"dt", "dd"}, {"dl", "table"}),
    ({"td", "th", "caption"}, {"td", "th", *_ROWS}, {"table"}),
    ({"tr"}, _ROWS, {"table"}),
    (_ROWS - {"tr"}, _ROWS - {"tr"}, {"table"}),
    ({"option"}, {"option", "optgroup"}, set()),
    ({"optgroup"}, {"optgroup"}, set()),
    ({"rt", "rp"}, {"rt", "rp"}, {"ruby"}),
    ({"head"}, {"body"}, set()),
]
_SHOWN = {"alt", "title", "placeholder", "label", "abbr", "summary"} | {
    f"aria-{name}" for name in ("label", "description", "placeholder", "valuetext")
}
_SHOWN_META = re.compile(r"(?:og:|twitter:)?(?:title|description|keywords|site_name|image:alt)")
_LANGUAGE_META = ("content-language", "og:locale", "language")
_BUTTONS = ("button", "submit", "reset")

_TAG_NAME = re.compile(r"<[^\s/>]*+")
_ATTRIBUTE = re.compile(
    r"""[\s/]*+([^\s/>=]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]*+)))?"""
)
_UNQUOTED = MARKUP._replace(
    escape=lambda text: re.sub(r"[\s=`]", lambda match: f"&#{ord(match[0])};", escape(text))
)
_CHARSET = re.compile(r"""charset\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
_XML_ENCODING = re.compile(r"""\s*<\?xml\s[^>]*?encoding\s*=\s*["']([\w.-]+)""")
# Fed after the text, so that the parser holds none of it back.
_LAST = "<last>"


def read_html(document: Document) -> None:
    read_xml_declaration(document)
    reader = HtmlReader(document)
    done = reader.read(0, len(document.source))
    if done < len(document.source):
        raise ParseError(done, "a tag, a quote or a comment is never closed")
    reader.close_to(0, done)
    document.anchors = Anchors()  # a browser makes none from headings


def read_xml_declaration(document: Document) -> None:
    if encoding := _XML_ENCODING.match(document.source):
        document.encodings.append(encoding.span(1))


def attributes(source: str, start: int) -> Iterator[tuple[str, int, int]]:
    """The name of each attribute of the tag that starts here, and where its value stands."""
    match = _TAG_NAME.match(source, start)
    while match and (match := _ATTRIBUTE.match(source, match.end())):
        if match.lastindex and match.lastindex > 1:
            yield match[1].lower(), *match.span(match.lastindex)


class _Element(NamedTuple):
    tag: str = ""
    is_kept: bool = False  # it is code, or is not to be translated
    is_foreign: bool = False
    submitted: int | None = None  # where the text starts, in an option that has no value


class HtmlReader(HTMLParser):
    """Reads stretches of a document as HTML. An element stays open from one to the next."""

    CDATA_CONTENT_ELEMENTS = ("script", "style", "xmp", "title", "textarea")  # type: ignore[misc]

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.passage = Passage(document)
        self._open = [_Element()]
        self._depths: dict[str, list[int]] = defaultdict(list)  # of the open elements, by tag
        self._text_start: int | None = None

    @property
    def is_hidden(self) -> bool:
        return self._open[-1].is_kept or self._open[-1].is_foreign

    @property
    def depth(self) -> int:
        return len(self._open) - 1

    def close_to(self, depth: int, at: int) -> None:
        """End the passage, and all elements but so many, at this offset."""
        self.passage.end()
        self._close_to(depth, at)

    def read(self, start: int, end: int) -> int:
        """Return where something begins that is never closed, or else `end`."""
        # To a browser, any other <![ starts a comment.
        text = re.sub(r"<!\[(?!CDATA\[)", "<!x", self._document.source[start:end])
        self._line_starts = [start, *(start + match.end() for match in re.finditer("\n", text))]
        self._done: int | None = None
        self._end = end
        self.reset()
        self.feed(text + _LAST)
        stopped = self._end_text()
        return stopped if self._done is None else self._done

    def handle_data(self, data: str) -> None:
        if self._text_start is None:
            self._text_start = self._offset()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        start = self._end_text()
        end = start + len(self.get_starttag_text() or "")
        if end > self._end:
            self._done = start
            return
        if tag == "br":
            self.passage.break_line(is_wrap=False)
        elif tag not in _INLINE:
            self.passage.end()
        for ended, enders, shields in _IMPLIED_ENDS:
            if tag in enders and (depth := self._innermost(ended)) > self._innermost(shields):
                self._close_to(depth - 1, start)
        values = {name: (value or "").lower() for name, value in attrs}
        element = self._element(tag, values)
        self._read_attributes(element, values, start, end)
        if tag not in _VOID:
            is_code = tag in ("script", "style") or (tag in _CODE and "translate" not in values)
            submitted = end if tag == "option" and "value" not in values else None
            self._open.append(
                _Element(tag, element.is_kept or is_code, element.is_foreign, submitted)
            )
            self._depths[tag].append(self.depth)

    def handle_endtag(self, tag: str) -> None:
        at = self._end_text()
        if tag not in _INLINE:
            self.passage.end(is_heading=tag in _HEADINGS)
        if self._depths[tag]:
            self._close_to(self._depths[tag][-1] - 1, at)

    def handle_comment(self, data: str) -> None:
        self._end_text()

    handle_decl = handle_pi = handle_comment  # type: ignore[assignment]

    def unknown_decl(self, data: str) -> None:
        start = self._end_text() + len("<![")
        if not self.is_hidden:  # CDATA is text in XHTML
            self._document.convert(start + len("CDATA["), start + len(data), CDATA)

    def _offset(self) -> int:
        line, column = self.getpos()
        return min(self._line_starts[line - 1] + column, self._end)

    def _end_text(self) -> int:
        start, end = self._text_start, self._offset()
        self._text_start = None
        if start is not None and self.is_hidden:
            self.passage.hide(self._document.source[start:end])
        elif start is not None:
            self.passage.add(start, end, MARKUP)
        return end

    def _innermost(self, tags: set[str]) -> int:
        return max((self._depths[tag][-1] for tag in tags if self._depths[tag]), default=0)

    def _close_to(self, depth: int, at: int) -> None:
        document = self._document
        while self.depth > depth:
            tag, _, _, start = self._open.pop()
            self._depths[tag].pop()
            if start is not None and document.written(start, at) != document.source[start:at]:
                # A form submits the text of an option that has no value.
                text = unescape(re.sub(r"<[^<>]*+>", "", document.source[start:at]))
                value = re.sub(r"[ \t\f\r\n]+", " ", text).strip(" ")
                document.edit(start - 1, start - 1, f' value="{escape(value)}"')

    def _element(self, tag: str, values: dict[str, str]) -> _Element:
        _, is_kept, is_foreign, _ = self._open[-1]
        if values.get("translate") == "no" or "notranslate" in values.get("class", ""):
            is_kept = True
        elif values.get("translate") in ("yes", ""):
            is_kept = False
        if language := values.get("lang") or values.get("xml:lang"):
            is_foreign = bool(FOREIGN.fullmatch(language))
        return _Element(tag, is_kept, is_foreign)

    def _read_attributes(
        self, element: _Element, values: dict[str, str], start: int, end: int
    ) -> None:
        document, shown, languages = self._document, _SHOWN, {"lang", "xml:lang"}
        if element.tag == "meta":
            kind = values.get("name") or values.get("property") or values.get("http-equiv", "")
            if _SHOWN_META.fullmatch(kind):
                shown = {"content"}
            elif kind in _LANGUAGE_META:
                languages = {"content"}
                document.suspect(language_named(values.get("content", "")))
            elif charset := _CHARSET.search(document.source, start, end):
                document.encodings.append(charset.span(1))
        # The value of a button that has a name is sent to the server.
        if element.tag == "input" and values.get("type") in _BUTTONS and "name" not in values:
            shown = shown | {"value"}
        for name, first, last in attributes(document.source[start:end], 0):
            first, last = start + first, start + last
            if name == "href":
                document.links.append((first, last))
            elif name in ("id", "name"):
                document.anchors.ids.add(document.source[first:last])
            elif name in languages and (element.tag == "html" or not element.is_kept):
                document.part_languages.append((first, last))
            elif name in shown and not (element.is_kept or element.is_foreign):
                is_quoted = document.source[first - 1] in "\"'"
                document.convert(first, last, MARKUP if is_quoted else _UNQUOTED)
