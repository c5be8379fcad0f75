"""Sentences, paragraphs and words, out of the files that the sources publish."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any
from zipfile import ZipFile

import pyromark

from ...conversion.documents.yaml import FRONT_MATTER
from ...errors import check_choice, require
from ...files.formats import FORMATS, Sentence, parse
from ...files.layouts import HAN
from ...files.lines import decode_lines
from .dictionaries import to_simplified
from .manifest import Fetch

Files = Iterable[tuple[str, bytes]]

CORPUS_FORMATS = (*FORMATS, "hkcancor", "hkcancor_tags")
_MIN_HAN = 5  # fewer is a label or a speaker's name
_MARKDOWN = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_MATH
_INLINE_TAGS = ("Emphasis", "Strong", "Link", "Image")
_SENT_ID = re.compile(r"^# sent_id = (\S+)", re.MULTILINE)
_HKCANCOR_TURN = re.compile(r"<sent_tag>(.*?)</sent_tag>", re.DOTALL)


def sentences(path: str, content: bytes, fetch: Fetch, part: str) -> Iterator[tuple[str, Sentence]]:
    """Each sentence of a corpus file, with its part: `part`, unless its sent_id says another."""
    check_choice("format of a corpus", fetch.format, CORPUS_FORMATS)
    text = "\n".join(decode_lines(io.BytesIO(content), path))
    if fetch.format.startswith("hkcancor"):  # a turn has a line word/tag/jyutping/ for each word
        n_fields = 1 + fetch.format.endswith("tags")
        for turn in _HKCANCOR_TURN.findall(text):
            rows = (row.split("/")[:n_fields] for row in turn.split("\n"))
            if words := ["/".join([word, *tag]) for first, *tag in rows for word in first.split()]:
                yield part, words
        return
    for block in text.split("\n\n") if fetch.sent_ids else [text]:
        sent_id = found[1] if (found := _SENT_ID.search(block)) else ""
        chosen = next((p for p, ids in fetch.sent_ids.items() if ids.fullmatch(sent_id)), part)
        for words in parse(block.split("\n"), path, fetch.format).sentences:
            yield chosen, words


def entities(content: bytes) -> Iterator[str]:
    """Universal NER's IOB2, a line `number word tag` for each word, as JSON lines."""
    for block in content.decode("utf-8-sig").replace("\r", "").split("\n\n"):
        text, spans = "", []
        for row in block.split("\n"):
            if row[:1].isdigit():
                _, word, tag, *_ = row.split("\t")
                if tag.startswith("B-"):
                    spans.append([len(text), 0, tag[2:]])
                text += word
                if tag != "O":
                    spans[-1][1] = len(text)
        if text:
            yield json.dumps({"text": text, "entities": spans}, ensure_ascii=False)


def lines(files: Files, fetch: Fetch) -> list[str]:
    """The words of a word list, or else the paragraphs that are mostly Chinese, each once."""
    check_choice("format of a text", fetch.format, TEXT_FORMATS)
    # A stray byte costs its line, and not a source of thousands of files.
    texts = (content.decode("utf-8-sig", "replace") for content in _unzipped(files))
    pieces = (piece for text in texts for piece in _READERS[fetch.format](text, fetch))
    found = dict.fromkeys(" ".join(line.split()) for piece in pieces for line in piece.splitlines())
    barred = {"\ufffd", *(to_simplified() if fetch.simplified_only else ())}
    kept = [line for line in found if barred.isdisjoint(line) and _is_wanted(line, fetch)]
    traditional = set(to_simplified()) if fetch.traditional_only else None
    return [line for line in kept if traditional is None or not traditional.isdisjoint(line)]


def _is_wanted(line: str, fetch: Fetch) -> bool:
    if not line or len(line) > (fetch.max_length or len(line)):
        return False
    least = {"word_list": 0, "csv_list": 1}.get(fetch.format, max(_MIN_HAN, len(line) / 2))
    return len(HAN.findall(line)) >= least


def _unzipped(files: Files) -> Iterator[bytes]:
    for path, content in files:
        if not path.endswith(".zip"):
            yield content
            continue
        with ZipFile(io.BytesIO(content)) as archive:
            for member in archive.infolist():
                if not member.is_dir() and not member.filename.startswith("__MACOSX/"):
                    yield archive.read(member)


def _column(text: str, fetch: Fetch) -> Iterator[str]:
    for line in text.splitlines():
        yield from line.split("\t")[fetch.column : fetch.column + 1]


def _markdown(text: str, _: Fetch) -> Iterator[str]:
    text = text[found.end() :] if (found := FRONT_MATTER.match(text)) else text
    pieces, is_prose = [], True
    for event in pyromark.events(text, options=_MARKDOWN):
        match event:
            case {"Text": str(piece)} | {"Code": str(piece)} | {"InlineMath": str(piece)}:
                pieces += [piece] if is_prose else []
            case {"Start": {"CodeBlock": _}}:
                is_prose = False
            case {"Start": tag} | {"End": tag}:
                if (next(iter(tag)) if isinstance(tag, dict) else tag) not in _INLINE_TAGS:
                    pieces.append("\n")
                    is_prose = True
            case "SoftBreak" | "HardBreak":
                pieces.append("\n")
    yield "".join(pieces)


def _translations(text: str, _: Fetch) -> Iterator[str]:
    require("Reading .po files", "polib", "train")
    import polib

    return (entry.msgstr for entry in polib.pofile(text).translated_entries())


def _strings(value: Any, keys: tuple[str, ...], key: str = "") -> Iterator[str]:
    """The strings under these keys, at any depth."""
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _strings(inner, keys, name)
    elif isinstance(value, list):
        for inner in value:
            yield from _strings(inner, keys, key)
    elif isinstance(value, str) and key in keys:
        yield value


def _json_lines(text: str) -> list[Any]:
    return [json.loads(line) for line in text.split("\n") if line.strip()]


_READERS: dict[str, Callable[[str, Fetch], Iterable[str]]] = {
    "lines": lambda text, _: [text],
    "tsv": _column,
    "word_list": _column,
    "csv_list": lambda text, fetch: (r[fetch.column] for r in csv.reader(text.splitlines()) if r),
    "markdown": _markdown,
    "po": _translations,
    "json": lambda text, fetch: _strings(json.loads(text), fetch.keys),
    "jsonl": lambda text, fetch: _strings(_json_lines(text), fetch.keys),
}
TEXT_FORMATS = tuple(_READERS)
