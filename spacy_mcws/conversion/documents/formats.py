"""The formats by name and by extension."""

from pathlib import PurePath

from ...errors import McwsError
from ...files.lines import COMPRESSORS

TEXT, EPUB = "text", "epub"
FORMATS = (
    *(TEXT, "markdown", "html", "json", "jsonl", "yaml", "po", "properties", "android", "strings"),
    *("srt", "vtt", "ass", EPUB),
)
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
    "a structured format that mcws does not read": """adoc asciidoc bib cfg conf csv dfxp dtd env
        ftl geojson ini json5 jsonc mdx ncx opf org plist qmd rc resw resx rmd rss rst smi
        storyboard stringsdict svg tbx tex tmx toml tres tscn tsv ttml typ ui xaml xcstrings xib xlf
        xliff xsd xsl xslt""",
}
# These hold no plain text, so --format text is no cure.
_CURES = {
    "Export it as HTML, EPUB or plain text, and convert that": """azw azw3 chm doc docm docx dotx
        dps et mobi numbers odp ods odt pages pdf ppt pptm pptx rtf wps xls xlsb xlsm xlsx xps""",
    "Unpack it, and convert the folder with --output-dir": "7z rar tar tgz zip",
    "Convert the .po file that it was compiled from": "gmo mo",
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
    for cure, extensions in _CURES.items():
        if extension in extensions.split():
            raise McwsError(f"{path} is in a format that mcws does not read. {cure}.")
    return format_named(extension) or TEXT
