"""Reading a file by its format."""

import re
from collections.abc import Callable

from ...errors import McwsError
from .catalogs import read_json, read_json_lines, read_po, read_properties, read_strings
from .document import Document, ParseError, Rewrite
from .formats import UnknownFormatError
from .html import read_html
from .markdown import read_markdown
from .subtitles import read_ass, read_srt, read_vtt
from .xml import UnknownXmlError, read_android
from .yaml import read_yaml

Reader = Callable[[Document], None]

_READERS: dict[str, Reader] = {
    "markdown": read_markdown,
    "html": read_html,
    "json": read_json,
    "jsonl": read_json_lines,
    "yaml": read_yaml,
    "po": read_po,
    "properties": read_properties,
    "android": read_android,
    "strings": read_strings,
    "srt": read_srt,
    "vtt": read_vtt,
    "ass": read_ass,
}


def read_document(
    source: str, format: str, rewrite: Rewrite, name: str, language: str = ""
) -> Document:
    """With what a reader sees rewritten. `finish` then gives the output.

    `language` is the one that the file's path suggests.
    """
    kind = format.upper().replace("ANDROID", "XML")
    return parse(source, _READERS[format], rewrite, name, kind, language)


def parse(
    source: str, reader: Reader, rewrite: Rewrite, name: str, kind: str, language: str = ""
) -> Document:
    document = Document(source, rewrite)
    try:
        reader(document)
    except UnknownXmlError as error:
        raise UnknownFormatError(name, str(error)) from None
    except ParseError as error:
        line = len(re.findall(r"\r\n?|\n", document.source[: error.offset])) + 1
        raise McwsError(f"{name}, line {line}: not valid {kind}: {error}.") from None
    document.suspect(language)
    document.settle_languages()
    return document
