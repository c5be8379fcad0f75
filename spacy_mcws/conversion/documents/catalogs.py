"""Catalogs of messages: the values and the translations change, and never a key."""

import json
import re
from dataclasses import dataclass

from .document import Document, ParseError, Passage, Span
from .labels import LANGUAGE_KEYS, language_named
from .syntax import QUOTED, backslashed

STRING = r'"(?P<string>(?:[^"\\]++|\\.)*+)"'

_JSON_TOKEN = re.compile(rf"{STRING}(?P<colon>\s*+:)?|[][{{}}]")

_PO_TOKEN = re.compile(
    r'"(?P<string>(?:[^"\\\r\n]++|\\.)*+)"|#[^\r\n]*+|(?P<junk>(?!msg|domain)\S)'
    r"|(?P<keyword>\w+)(?P<index>\s*+\[\s*+\d++\s*+\])?"
)
_PO_LANGUAGE = re.compile(r"(?:(?<=\")|\\n)Language: *([-\w]+)")
_PO_CHARSET = re.compile(r"charset=([-\w]+)")
_BETWEEN_ENTRIES = ("", "domain", "msgstr", "msgstr[]")
# What may come before each keyword.
_PO_ORDER = {
    "domain": _BETWEEN_ENTRIES,
    "msgctxt": _BETWEEN_ENTRIES,
    "msgid": (*_BETWEEN_ENTRIES, "msgctxt"),
    "msgid_plural": ("msgid",),
    "msgstr": ("msgid",),
    "msgstr[]": ("msgid_plural", "msgstr[]"),
}

_GAP = r"(?:[ \t\f]|\\(?:\r\n?|\n))*+"
_ESCAPE = r"\\(?:\r\n?|\n)[ \t\f]*+|\\."
_PROPERTY = re.compile(
    rf"[#!][^\r\n]*+|(?=[^ \t\f\r\n])(?:[^\\=: \t\f\r\n]++|{_ESCAPE})*+{_GAP}[=:]?{_GAP}"
    rf"(?P<value>(?:[^\\\r\n]++|{_ESCAPE})*+)"
)
_PROPERTY_VALUE = QUOTED._replace(escape=backslashed(r"\\|^[ =:]"))

_SKIP = r"(?:\s++|//[^\r\n]*+|/\*.*?\*/)*+"
_BARE = r"[\w.$:/-]++"
_APPLE_GAP = re.compile(_SKIP, re.DOTALL)
_APPLE_ENTRY = re.compile(
    rf'(?:"(?:[^"\\]++|\\.)*+"|{_BARE}){_SKIP}(?:={_SKIP}(?:{STRING}|{_BARE}){_SKIP})?;', re.DOTALL
)


@dataclass
class Node:
    """An open mapping or list. A key may name its value's language, and a `lang` the mapping's."""

    start: int = 0
    key: str = ""  # the last one
    language: str = ""

    def add_value(self, document: Document, start: int, end: int) -> None:
        document.suspect(language_named(self.key), start, end)
        if self.key in LANGUAGE_KEYS:
            self.language = language_named(document.source[start:end])

    def close(self, document: Document, parent: "Node", end: int) -> None:
        document.suspect(self.language or language_named(parent.key), self.start, end)


def read_json(document: Document) -> None:
    _read_json(document, 0, len(document.source), document.languages)


def read_json_lines(document: Document) -> None:
    for start, line in document.lines():
        if line.strip():
            _read_json(document, start, start + len(line), document.part_languages)


def _read_json(document: Document, start: int, end: int, labels: list[Span]) -> None:
    source = document.source
    try:
        json.loads(source[start:end], parse_int=len, object_pairs_hook=len)  # keeps little
    except json.JSONDecodeError as error:
        raise ParseError(start + error.pos, error.msg.removesuffix(" at").lower()) from None
    except RecursionError:
        raise ParseError(start, "it is nested too deeply") from None
    path = [Node()]
    # In valid JSON, each quote outside a string opens one.
    for token in _JSON_TOKEN.finditer(source, start, end):
        if token["colon"]:
            path[-1].key = token["string"]
        elif token["string"] is not None:
            document.convert(*token.span("string"), QUOTED)
            path[-1].add_value(document, *token.span("string"))
            if len(path) == 2 and path[-1].key in LANGUAGE_KEYS:
                labels.append(token.span("string"))
        elif token[0] in "[{":
            path.append(Node(token.start()))
        else:
            path.pop().close(document, path[-1], token.end())


def read_po(document: Document) -> None:
    source, passage = document.source, Passage(document)
    keyword, keyword_start, has_string, is_header = "", 0, True, False
    for token in _PO_TOKEN.finditer(source):
        start, end = token.span("string")
        if token["junk"] or (start >= 0 and not keyword):
            raise ParseError(token.start(), "expected a keyword, or a string that is closed")
        if token["keyword"]:
            previous, keyword = keyword, token["keyword"] + "[]" * bool(token["index"])
            if not has_string or previous not in _PO_ORDER.get(keyword, ()):
                raise ParseError(token.start(), f"{token[0]} is out of place")
            if keyword == "msgid":  # an empty one, with no context, starts the file's header
                is_header = previous != "msgctxt"
            keyword_start, has_string = token.start(), False
            passage.end()
        elif start >= 0:
            has_string = True
            if not keyword.startswith("msgstr"):
                is_header = is_header and start == end
            elif is_header:
                document.encodings += [m.span(1) for m in _PO_CHARSET.finditer(source, start, end)]
                document.languages += [m.span(1) for m in _PO_LANGUAGE.finditer(source, start, end)]
            else:
                passage.add(start, end, QUOTED)
    passage.end()
    if not has_string or keyword not in _BETWEEN_ENTRIES:
        raise ParseError(keyword_start, "this entry has no msgstr")


def read_properties(document: Document) -> None:
    """Java's. Every line is valid, as a key with or without a value."""
    for entry in _PROPERTY.finditer(document.source):
        if entry["value"]:
            document.convert(*entry.span("value"), _PROPERTY_VALUE)


def read_strings(document: Document) -> None:
    """Apple's."""
    source, done = document.source, 0
    while (gap := _APPLE_GAP.match(source, done)) and gap.end() < len(source):
        if not (entry := _APPLE_ENTRY.match(source, gap.end())):
            raise ParseError(gap.end(), 'expected "key" = "value";')
        if entry["string"]:
            document.convert(*entry.span("string"), QUOTED)
        done = entry.end()
