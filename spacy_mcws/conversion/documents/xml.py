"""XML, by expat: Android's string resources, and an EPUB's package and table of contents."""

import html
import re
from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple
from xml.parsers import expat

from .document import Document, ParseError, Passage
from .html import attributes, read_xml_declaration
from .labels import FOREIGN
from .syntax import BACKSLASH, CDATA, LINE_BREAK, MARKUP, QUOTED, Syntax, backslashed, in_ascii

MAX_EXPANSION = 10_000_000  # characters, of all references to entities

_ENTITY = re.compile(r"&([^\s&;#]+);")
_ANDROID_ESCAPE = backslashed(r"""["'\\]|^[@?]""")
_ANDROID = Syntax(
    lambda text: html.escape(_ANDROID_ESCAPE(text), quote=False),
    re.compile(f"{BACKSLASH}|{MARKUP.marks.pattern}"),
)
_ANDROID_CDATA = QUOTED._replace(
    escape=lambda text: _ANDROID_ESCAPE(text).replace(">", r"\u003e").replace("]", r"\u005d"),
    marks=re.compile(f"{BACKSLASH}|{LINE_BREAK}"),
)
_RESOURCE = re.compile(r"\s*+[@?][\w.:+*]++/")  # as in @string/名称
_BOOK_TEXTS = {"title", "creator", "contributor", "publisher", "description", "subject", "rights"}


class UnknownXmlError(ParseError):
    """Valid, but of a kind whose text we cannot tell from its data."""


class _Kind(NamedTuple):
    # Whether an element starts a text (True), hides its own (False), or is as its parent (None).
    is_text: Callable[[str, Mapping[str, str], str], bool | None]
    syntax: Syntax
    cdata: Syntax


def _is_android_text(name: str, given: Mapping[str, str], parent: str) -> bool | None:
    if name == "g" or given.get("translatable") == "false":  # xliff:g holds a placeholder
        return False
    is_item = parent in ("string-array", "array", "plurals") or given.get("type") == "string"
    return name == "string" or (name == "item" and is_item) or None


def _is_book_text(name: str, given: Mapping[str, str], parent: str) -> bool | None:
    return (
        name in _BOOK_TEXTS or name == "text" or "collection" in given.get("property", "") or None
    )


_BOOK = _Kind(_is_book_text, MARKUP, CDATA)
_KINDS = {"resources": _Kind(_is_android_text, _ANDROID, _ANDROID_CDATA)}
_BOOK_KINDS = {"package": _BOOK, "ncx": _BOOK}


def read_android(document: Document) -> None:
    _Reader(document, _KINDS).read()


def read_book_xml(document: Document) -> None:
    _Reader(document, _BOOK_KINDS).read()


class _Reader:
    def __init__(self, document: Document, kinds: Mapping[str, _Kind]) -> None:
        self._document, self._kinds = document, kinds
        self._passage = Passage(document)
        self._open: list[tuple[str, bool | None]] = []  # each element, and whether it is text
        self._text_start: int | None = None
        self._entities: list[tuple[int, int]] = []  # where their values stand
        self._shadow = in_ascii(document.source)
        self._references = Counter(_ENTITY.findall(self._shadow))
        self._expansion = 0
        self._parser = parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.EntityDeclHandler = self._text, self._entity
        # With this handler, expat leaves the entities in text unexpanded.
        parser.DefaultHandler = parser.StartCdataSectionHandler = lambda *_: self._end_text()
        parser.EndCdataSectionHandler = lambda: self._end_text(self._kind.cdata)

    def read(self) -> None:
        read_xml_declaration(self._document)
        try:
            self._parser.Parse(self._shadow, True)
        except expat.ExpatError as error:
            raise ParseError(self._parser.ErrorByteIndex, expat.ErrorString(error.code)) from None
        for start, end in self._entities:
            self._document.convert(start, end, self._kind.syntax._replace(escape=self._in_entity))

    def _entity(self, name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        source, at = self._document.source, self._parser.CurrentByteIndex
        if (
            value is None
            or is_parameter
            or _ENTITY.search(re.sub("&(amp|lt|gt|quot|apos);", "", value))
        ):
            raise ParseError(at, "an entity names a file or another entity, and none is followed")
        self._expansion += len(value) * self._references[name]
        if self._expansion > MAX_EXPANSION:
            raise ParseError(at, f"its entities expand past {MAX_EXPANSION:,} characters")
        self._entities.append((at + 1, source.index(source[at], at + 1)))

    def _in_entity(self, text: str) -> str:
        escaped = self._kind.syntax.escape(text)
        return escaped.replace('"', "&quot;").replace("'", "&apos;").replace("%", "&#37;")

    def _start(self, tag: str, given: dict[str, str]) -> None:
        self._end_text()
        document, name = self._document, tag.rpartition(":")[2]
        if not self._open:
            if name not in self._kinds:
                raise UnknownXmlError(0, f"XML whose root is <{tag}>")
            self._kind = self._kinds[name]
        parent, state = self._open[-1] if self._open else ("", None)
        own = self._kind.is_text(name, given, parent)
        for attribute, start, end in attributes(document.source, self._parser.CurrentByteIndex):
            if attribute in ("xml:lang", "tools:locale"):
                labels = document.languages if name == "resources" else document.part_languages
                labels.append((start, end))
                if parent and FOREIGN.fullmatch(document.source[start:end]):
                    own = False
            elif attribute == "title" and name == "reference":
                document.convert(start, end, MARKUP)
        self._open.append((name, state if own is None or state is False else own))

    def _end(self, tag: str) -> None:
        self._end_text()
        self._open.pop()
        if not (self._open and self._open[-1][1]):
            self._passage.end()

    def _text(self, data: str) -> None:
        if self._text_start is None:
            self._text_start = self._parser.CurrentByteIndex

    def _end_text(self, syntax: Syntax | None = None) -> None:
        start, end, self._text_start = self._text_start, self._parser.CurrentByteIndex, None
        if start is None:
            return
        name, is_text = self._open[-1]
        if name == "language":
            self._document.languages.append((start, end))
        elif is_text and not _RESOURCE.match(self._document.source, start, end):
            self._passage.add(start, end, syntax or self._kind.syntax)
        elif is_text is False:
            self._passage.hide()
