"""The formats by name and by extension."""

import re
from collections.abc import Callable
from pathlib import PurePath

from ...errors import McwsError
from ...files.lines import COMPRESSORS
from .catalogs import read_json, read_json_lines, read_po, read_properties, read_strings
from .document import Document, ParseError, Rewrite
from .html import read_html
from .markdown import read_markdown
from .subtitles import read_ass, read_srt, read_vtt
from .syntax import LINE_BREAK, Syntax
from .xml import UnknownXmlError, read_android
from .yaml import read_yaml

Reader = Callable[[Document], None]

TEXT, EPUB = "text", "epub"
_WRAPPED = Syntax(str, re.compile(LINE_BREAK))
_READERS: dict[str, Reader] = {
    TEXT: lambda document: document.convert(0, len(document.source), _WRAPPED),  # a paragraph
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
FORMATS = (*_READERS, EPUB)
_OTHER_EXTENSIONS = {
    **dict.fromkeys(("md", "mkd", "mdown"), "markdown"),
    **dict.fromkeys(("htm", "xhtml"), "html"),
    **{"txt": TEXT, "arb": "json", "ndjson": "jsonl", "yml": "yaml", "pot": "po"},
    **{"xml": "android", "webvtt": "vtt", "ssa": "ass"},
}
_REFUSED = {
    "code": """asm asp aspx astro bash bat c cc cjs clj cmake cmd coffee cpp cs cshtml css cxx dart
        ejs el erb erl ets ex exs fs gd go gradle groovy h hbs hpp hs ipynb j2 java jinja jinja2 jl
        js jsp jsx kt kts less liquid lisp lua m mjs mk ml mm njk php pl pm proto ps1 pug py pyi pyw
        pyx r rb rpy rs sass scala scss sh sql svelte swift tf tpl ts tsx twig v vb vbs vim vue
        wxml wxss zig zsh""",
    "a structured format that mcws does not read": """adoc asciidoc azw3 bib cfg conf csv dfxp doc
        docx dtd env ftl geojson ini json5 jsonc mdx mo mobi ncx odp ods odt opf org pdf plist ppt
        pptx qmd rc resw resx rmd rss rst rtf smi storyboard stringsdict svg tbx tex tmx toml tres
        tscn tsv ttml typ ui xaml xcstrings xib xlf xliff xls xlsx xsd xsl xslt zip""",
}


class UnknownFormatError(McwsError):
    def __init__(self, name: object, what: str) -> None:
        super().__init__(
            f"{name} is {what}, so its text cannot be told from what a program reads. "
            "With --format text, all of a text file is converted."
        )


def format_named(name: str) -> str | None:
    """The format that has this name or extension."""
    name = name.lower()
    return name if name in FORMATS else _OTHER_EXTENSIONS.get(name)


def extension_of(path: PurePath) -> str:
    plain = path.with_suffix("") if path.suffix.lower() in COMPRESSORS else path
    return plain.suffix.lower().removeprefix(".")


def format_of(path: PurePath) -> str:
    """A file is plain text unless its extension says otherwise."""
    extension = extension_of(path)
    for what, extensions in _REFUSED.items():
        if extension in extensions.split():
            raise UnknownFormatError(path, f"{what} (.{extension})")
    return format_named(extension) or TEXT


def read_document(source: str, format: str, rewrite: Rewrite, name: str) -> Document:
    """With what a reader sees rewritten. `finish` then gives the output."""
    return parse(source, _READERS[format], rewrite, name, format.upper().replace("ANDROID", "XML"))


def parse(source: str, reader: Reader, rewrite: Rewrite, name: str, kind: str) -> Document:
    document = Document(source, rewrite)
    try:
        reader(document)
    except UnknownXmlError as error:
        raise UnknownFormatError(name, str(error)) from None
    except ParseError as error:
        line = len(re.findall(r"\r\n?|\n", document.source[: error.offset])) + 1
        raise McwsError(f"{name}, line {line}: not valid {kind}: {error}.") from None
    return document
