"""EPUB: the pages, the table of contents and the book's title. No member is ever extracted."""

import re
import zlib
from io import BytesIO
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from ...errors import McwsError
from ...files.lines import decode_lines
from .document import Document, Rewrite
from .html import read_html
from .readers import parse
from .xml import read_book_xml

# A book may expand to the larger of these. Text packs to about a third.
MAX_SIZE = 20_000_000
MAX_RATIO = 20

_PAGE = re.compile(rb"<\0*h\0*t\0*m\0*l\0*[\s>]")  # in UTF-8 or UTF-16
_PAGE_SUFFIXES = (".xhtml", ".html", ".htm", ".svg")


def rewrite_epub(path: Path, rewrite: Rewrite, locale: str) -> bytes:
    try:
        with ZipFile(path, metadata_encoding="utf-8") as book:
            _check(book, path)
            members = [(member, book.read(member)) for member in book.infolist()]
            comment = book.comment
    except (BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError) as error:
        raise McwsError(f"{path}: not a valid EPUB: {error}.") from None
    documents = [_read(f"{path}:{member.filename}", data, rewrite) for member, data in members]
    texts = list(filter(None, documents))
    if not any(text.has_han for text in texts) or any(text.is_foreign for text in texts):
        return path.read_bytes()
    output = BytesIO()
    with ZipFile(output, "w") as converted:
        converted.comment = comment
        for (member, data), document in zip(members, documents, strict=True):
            if document:
                document.has_han = True  # its labels speak for the whole book
            member.extra = b""  # it may state the old size
            converted.writestr(member, document.finish(locale) if document else data)
    return output.getvalue()


def _check(book: ZipFile, path: Path) -> None:
    """zipfile reads no more of a member than the size that it states."""
    members = book.infolist()
    if sum(member.file_size for member in members) > max(MAX_SIZE, MAX_RATIO * path.stat().st_size):
        raise McwsError(
            f"{path} expands past the limit: {MAX_SIZE // 10**6} MB, or {MAX_RATIO} times its size."
        )
    for member in members:
        if re.search(r"^[/\\]|^\w:|(?:^|[/\\])\.\.(?:[/\\]|$)", member.filename):
            raise BadZipFile(f"{member.filename!r} lies outside the book")
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZipFile(f"{member.filename!r} is not deflated")
    if not any(member.filename.lower().endswith(".opf") for member in members):
        raise BadZipFile("it has no package file, *.opf")


def _read(name: str, data: bytes, rewrite: Rewrite) -> Document | None:
    file = PurePosixPath(name.lower())
    is_page = file.suffix in _PAGE_SUFFIXES or (file.suffix in ("", ".xml") and _PAGE.search(data))
    if "__macosx/" in str(file) or not (is_page or file.suffix in (".opf", ".ncx")):
        return None
    try:
        source = "".join(decode_lines(BytesIO(data), name, keep_ends=True))
    except McwsError:
        raise McwsError(f"{name} is not in UTF-8 or UTF-16. Does the book have DRM?") from None
    return parse(source, read_html if is_page else read_book_xml, rewrite, name, "XML")
