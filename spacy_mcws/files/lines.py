"""Users' text files, a line at a time."""

import io
import json
import lzma
import zlib
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import IO, Any

from ..errors import McwsError

MAX_WORD_LENGTH = 100  # in a user's list
COMPRESSORS = {".xz": "lzma", ".gz": "gzip", ".bz2": "bz2"}
_BY_BOM = {"utf-8-sig": "utf-8", "utf-16": "utf-16", "utf-32": "utf-32"}


def open_binary(path: Path, mode: str) -> IO[bytes]:
    """Through the compressor that the suffix names, if any."""
    module = COMPRESSORS.get(path.suffix.lower())
    return import_module(module).open(path, mode) if module else path.open(mode)


def read_lines(
    path: Path, encoding: str = "utf-8", max_length: int | None = None, *, keep_ends: bool = False
) -> Iterator[str]:
    """As `decode_lines`. A file named *.xz, *.gz or *.bz2 is decompressed."""
    with open_binary(path, "rb") as stream:
        try:
            yield from decode_lines(stream, str(path), encoding, max_length, keep_ends=keep_ends)
        except (lzma.LZMAError, zlib.error, EOFError, OSError) as error:
            raise McwsError(f"Cannot read {path}: {error}") from None


def decode_lines(
    stream: IO[bytes],
    name: str,
    encoding: str = "utf-8",
    max_length: int | None = None,
    *,
    keep_ends: bool = False,
) -> Iterator[str]:
    """The lines without their endings or a BOM. A line past `max_length` is refused unread.

    A BOM overrules `encoding`. With `keep_ends` the lines join back to the text as it came.
    """
    buffer: Any = stream if hasattr(stream, "peek") else io.BufferedReader(stream)
    encoding = _BY_BOM.get(json.detect_encoding(buffer.peek(4)[:4]), encoding)
    try:
        # Undecodable bytes pass as surrogates, so that the error can name their line.
        reader = io.TextIOWrapper(buffer, encoding=encoding, errors="surrogateescape", newline="")
    except LookupError:
        raise McwsError(f"Unknown encoding {encoding!r}.") from None
    limit = -1 if max_length is None else max_length + len("\ufeff\r\n")
    number = 1
    try:
        while raw := reader.readline(limit):
            raw.encode("utf-16")
            # On any line, since `cat` leaves the BOM of each file that it joins.
            line = raw.rstrip("\r\n").removeprefix("\ufeff")
            if max_length is not None and len(line) > max_length:
                raise McwsError(f"{name}, line {number}: longer than {max_length:,} characters.")
            yield raw if keep_ends else line
            number += 1
    except UnicodeError:
        raise McwsError(
            f"{name}, line {number}: not in the encoding {encoding}. Save the file as plain text "
            "in UTF-8, or name its encoding, as in --encoding gb18030, cp950 or big5hkscs."
        ) from None
    finally:
        if not stream.closed:  # a wrapper would close the stream, which is the caller's
            reader.detach()
            if buffer is not stream:
                buffer.detach()
