"""YAML, by PyYAML's parser, and the front matter of a page in YAML or TOML."""

import re
from dataclasses import dataclass

from .catalogs import Node
from .document import Document, ParseError
from .labels import CHINESE, LANGUAGE_KEYS
from .syntax import BACKSLASH, LINE_BREAK, QUOTED, Syntax, in_ascii, read_mark

FRONT_MATTER = re.compile(
    r"\s*+(?:---[ \t]*+(?P<yaml>(?=(?:\s++#[^\r\n]*+)*+\s++[^\r\n:]++:\s).*?[\r\n])(?:---|\.\.\.)"
    r"|\+\+\+[ \t]*+(?P<toml>[\r\n].*?(?<=[\r\n]))\+\+\+)[ \t]*+(?![^\r\n])",
    re.DOTALL,
)
# The others, such as tags and slug, make addresses or are read by a program.
_SHOWN_KEYS = re.compile(
    r"(?i)(?:sub|link|short|nav|menu)?_?title|description|summary|excerpt|abstract|keywords"
    r"|sidebar_label|tagline|text|details|caption|alt"
)
_TOML_VALUE = re.compile(
    r"""(?<![^\r\n])[ \t]*+(\w++)[ \t]*+=[ \t]*+("{3}|'{3}|"|')((?:[^\\]|\\.)*?)\2""", re.DOTALL
)

_PROPERTIES = re.compile(r"(?:[&!]\S*+(?:\s++|#[^\r\n]*+)*+)*+")  # a node's anchor and tag
_BLOCK_HEADER = re.compile(r"[^\r\n]*+")
_INDICATORS = re.compile(r"\A[ -/:-@\[-`{-~]|[,\[\]{}]|:(?!\S)|\s#|\s\Z")
_STYLES = {
    "": Syntax(str, re.compile(LINE_BREAK)),
    "'": Syntax(
        lambda text: text.replace("'", "''"),
        re.compile(f"''|{LINE_BREAK}"),
        lambda mark: "'" if mark == "''" else read_mark(mark),
    ),
    '"': QUOTED._replace(marks=re.compile(f"{BACKSLASH}|{LINE_BREAK}"), has_pairs=False),
    ">": Syntax(str.lstrip, re.compile(LINE_BREAK)),  # a space would count as indentation
    "|": Syntax(str.lstrip),
}
_TOML_LITERAL = Syntax(lambda text: text.replace("'", "＇"))  # it has no escape


@dataclass
class _Collection(Node):
    is_mapping: bool = False
    is_hidden: bool = False  # part of a key
    n_nodes: int = 0


def read_front_matter(document: Document) -> int:
    """Return where it ends."""
    if not (match := FRONT_MATTER.match(document.source)):
        return 0
    if match["yaml"]:
        _read(document, *match.span("yaml"), _SHOWN_KEYS)
    for value in _TOML_VALUE.finditer(document.source, *match.span("toml")):
        if value[1] in LANGUAGE_KEYS:
            document.languages.append(value.span(3))
        elif _SHOWN_KEYS.fullmatch(value[1]):
            document.convert(*value.span(3), _STYLES['"'] if '"' in value[2] else _TOML_LITERAL)
    return match.end()


def read_yaml(document: Document) -> None:
    _read(document, 0, len(document.source), re.compile(".*", re.DOTALL))


def _read(document: Document, offset: int, stop: int, shown: re.Pattern[str]) -> None:
    import yaml

    source = document.source
    shadow = in_ascii(source[offset:stop])
    path, root_keys = [_Collection()], []
    try:
        for event in yaml.parse(shadow, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            assert event.start_mark and event.end_mark
            start, end = offset + event.start_mark.index, offset + event.end_mark.index
            if isinstance(event, yaml.CollectionEndEvent):
                path.pop().close(document, path[-1], end)
            if not isinstance(event, yaml.NodeEvent):
                continue
            parent = path[-1]
            is_key = parent.is_mapping and parent.n_nodes % 2 == 0
            parent.n_nodes += 1
            is_hidden = is_key or parent.is_hidden
            if isinstance(event, yaml.CollectionStartEvent):
                is_mapping = isinstance(event, yaml.MappingStartEvent)
                path.append(_Collection(start, parent.key, "", is_mapping, is_hidden))
            elif isinstance(event, yaml.ScalarEvent):
                style = event.style or ""
                start, end = _inside(source, start, end, style)
                if is_key:
                    parent.key = source[start:end]
                    root_keys += [(start, end)] * (len(path) == 2)
                elif len(path) == 2 and parent.key in LANGUAGE_KEYS:
                    document.languages.append((start, end))
                if not is_hidden:
                    parent.add_value(document, start, end)
                if not is_hidden and shown.fullmatch(parent.key) and _is_text(event.tag):
                    _convert(document, start, end, style)
    except yaml.MarkedYAMLError as error:
        at = error.problem_mark.index if error.problem_mark else 0
        raise ParseError(offset + at, str(error.problem)) from None
    except yaml.reader.ReaderError as error:
        raise ParseError(offset + error.position, error.reason) from None
    # Rails and others put a whole catalog under its language.
    if len(root_keys) == 1 and CHINESE.fullmatch(source[slice(*root_keys[0])]):
        document.languages += root_keys


def _is_text(tag: str | None) -> bool:
    return tag in (None, "!", "tag:yaml.org,2002:str")


def _inside(source: str, start: int, end: int, style: str) -> tuple[int, int]:
    """A scalar without its anchor, tag, quotes and header."""
    for pattern in (_PROPERTIES, _BLOCK_HEADER) if style in ("|", ">") else (_PROPERTIES,):
        start = skipped.end() if (skipped := pattern.match(source, start, end)) else start
    return (start + 1, end - 1) if style in ("'", '"') else (start, end)


def _convert(document: Document, start: int, end: int, style: str) -> None:
    document.convert(start, end, _STYLES[style])
    old, new = document.source[start:end], document.written(start, end)
    if style or new == old:
        return
    # A glossary may write what a plain scalar cannot hold, or what would be no string, as 1 or no.
    if new.isascii() or _INDICATORS.findall(new) != _INDICATORS.findall(old):
        document.edits.pop()
        document.edit(start, end, "'{}'".format(new.replace("'", "''")))
