"""Users' dictionaries: a word a line, with what jieba, HanLP, Rime or a spreadsheet adds to it."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from io import BytesIO, StringIO
from pathlib import Path
from typing import IO, Any, NamedTuple

from ..errors import McwsError, check_text
from .layouts import HAN
from .lines import MAX_WORD_LENGTH, decode_lines, read_lines
from .lists import INVISIBLE, MAX_LINE_LENGTH, Row, line_error, read_rows

Words = Iterable[str] | os.PathLike[str] | IO[Any]

_HAN = HAN.pattern
_COUNT = r"[-+]?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?%?"
# The tags of jieba, ICTCLAS and HanLP, of the Penn Chinese Treebank and UD, and in Chinese.
_TAG = (
    r"[a-z]|n(?:r[12fgjt]?|[stzxglw]|sf|t[chosu]|[hnim][a-z]?)|v[ndgilxfq]|a[dngl]|[dtmrb]g|mq|eng"
    r"|NN|NR|NT|VV|VA|JJ|AD|CD|FW|NOUN|PROPN|VERB|ADJ|ADV|PER|PERSON|LOC|ORG|GPE|FAC|PRODUCT"
    r"|\w{0,4}[名动動容副量数數][词詞]|(?:人|地|机构|機構|专|專)名"
)
_MODEL = r"(?i:pro|max|plus|ultra|mini|air|lite|note|mate|se)\b"  # as in 小米 14 Pro
_LABEL = rf"(?:{_TAG}|(?!{_MODEL})[A-Za-z][A-Za-z0-9_-]*)"  # or a tag of the user's own
_MISSING = {"", "-", "NaN", "nan", "NA", "N/A", "n/a", "#N/A", "NULL", "null", "None"}
_SPACED = re.compile(
    rf"(?P<word>.+?)(?: (?P<count>{_COUNT})(?: (?P<tag>{_LABEL}))?"  # jieba's
    rf"|(?:(?<={_HAN})[ /]| (?![A-Z]{{2}}\b))(?P<first_tag>{_TAG})"  # a tagged word, or HanLP's
    rf"(?: (?P<first_count>{_COUNT})(?: {_LABEL} {_COUNT})*)?"
    rf"|(?<={_HAN}) (?!{_MODEL})(?P<own_tag>[a-z]+|[A-Z]{{4,}}))?"
)
_USUAL = re.compile(r"([一-鿿]+)(?: ([0-9]+)(?: ([a-z]|[nva][a-z]))?)?")
# What shows that a word is several, or has kept a column. A count after it clears the second.
_SEVERAL = re.compile(rf"{_HAN}(?:/[a-z]+ | \d\S* .*{_HAN}|\s*[,;|=→])")
_MAY_BE_SEVERAL = re.compile(
    rf"{_HAN}(?:[；、:：]| {_HAN}| \d+\b(?! {_MODEL})| [ａ-ｚ])|[,;|，→]|^\d+ {_HAN}"
)
_KEPT_COUNT = re.compile(rf"{_HAN} \d+$")


class Dictionary(NamedTuple):
    words: list[str]
    non_words: list[str]  # those with a count of 0, which is jieba's way to say "not a word"
    tags: dict[str, str]
    counts: dict[str, int]


class Entry(NamedTuple):
    word: str
    frequency: str
    tag: str
    is_in_doubt: bool = False  # the whole line may be the word, as `Windows 10` and `腾讯 qq` are


def as_dictionary(words: Words | Dictionary) -> Dictionary:
    """The words of a list, or of a dictionary given as a path, an open file or a file's lines."""
    if isinstance(words, Dictionary):
        return words
    if isinstance(words, str | bytes):
        raise TypeError("Pass a list of words, or a pathlib.Path for a dictionary file.")
    if isinstance(words, os.PathLike) or hasattr(words, "read"):
        return _parse(*lines_of(words, MAX_LINE_LENGTH))
    listed = list(map(check_text, words))
    if listed and listed[0].endswith("\n"):
        return _parse(listed, "The dictionary")
    if INVISIBLE.search("".join(listed)):
        listed = [INVISIBLE.sub("", word) for word in listed]
    stripped = [word for word in map(str.strip, listed) if word]
    if len(longest := max(stripped, key=len, default="")) > MAX_WORD_LENGTH:
        raise McwsError(f"The word {longest[:20]!r}… is longer than {MAX_WORD_LENGTH} characters.")
    return Dictionary(stripped, [], {}, {})


def read_dictionary(path: Path, encoding: str = "utf-8") -> Dictionary:
    return _parse(read_lines(path, encoding, MAX_LINE_LENGTH), str(path))


def lines_of(source: Any, max_length: int | None = None) -> tuple[Iterable[str], str]:
    """The lines and the name of a path, an open file or a list of lines."""
    if isinstance(source, os.PathLike):
        return read_lines(Path(source), max_length=max_length), os.fspath(source)
    name = str(getattr(source, "name", "The dictionary"))
    try:
        parts = [source.read()] if hasattr(source, "read") else list(source)
    except UnicodeError as error:
        raise McwsError(f"{name}: not in the encoding that it was opened with ({error}).") from None
    if parts and isinstance(parts[0], bytes):
        return decode_lines(BytesIO(b"\n".join(parts)), name), name
    return StringIO("\n".join(parts), newline=None), name


def _parse(lines: Iterable[str], name: str) -> Dictionary:
    rows = [
        (row, read_entry(row))
        for row in read_rows(_without_yaml(list(map(check_text, lines))), name)
    ]
    entries = [entry for _, entry in rows if entry]
    has_counts = any(entry.frequency and not entry.is_in_doubt for entry in entries)
    n_uses = Counter(entry.tag for entry in entries)
    for row, entry in rows:
        if entry is None or len(entry.word) > MAX_WORD_LENGTH:
            expected = f"one word of up to {MAX_WORD_LENGTH} characters, perhaps a count and a tag"
            raise row.refusal(name, expected)
        # Other lines may show that this file has such a tag, or counts.
        if entry.is_in_doubt and not (n_uses[entry.tag] > 1 if entry.tag else has_counts):
            readings = f"the word may be {entry.word!r} or {row.line!r}. Put it in double quotes."
            raise line_error(name, row.number, readings)
    return dictionary_of([entry[:3] for entry in entries])


def dictionary_of(entries: list[tuple[str, str, str]]) -> Dictionary:
    """From each word, its count and its tag. Of a word's counts, the last holds."""
    counts = {w: int(n) if n.isdecimal() and len(n) < 99 else _count(n) for w, n, _ in entries}
    words = [word for word, count in counts.items() if count and "\t" not in word]
    non_words = [word for word, count in counts.items() if not count]
    return Dictionary(words, non_words, {word: tag for word, _, tag in entries if tag}, counts)


def _count(number: str) -> int:
    return int(not number or float(number.rstrip("%")) != 0)


def _without_yaml(lines: list[str]) -> list[str]:
    """Rime's files have a header between --- and ..."""
    bare = [line.strip("\ufeff \r\n") for line in lines]
    if "---" in bare and "..." in bare:
        start, end = bare.index("---"), bare.index("...") + 1
        lines[start:end] = [""] * (end - start)
    return lines


def read_entry(row: Row) -> Entry | None:
    if usual := _USUAL.fullmatch(row.line):  # only for speed
        return Entry(usual[1], usual[2] or "", usual[3] or "")
    if not row.cells:
        return None
    if row.is_quoted or row.separator == "\t":
        entry = _in_columns(row)
    elif row.separator == " " or len(row.cells) == 1:
        entry = _spaced(" ".join(row.cells))
    else:  # the separator may be part of the word, as in 2,4-D 3
        entry = _in_columns(row) or _spaced(row.line)
    return entry if entry and row.is_term(entry.word) else None


def _in_columns(row: Row) -> Entry | None:
    word, *rest = (cell for at, cell in enumerate(row.cells) if not at or cell not in _MISSING)
    counts = [cell for cell in rest if re.fullmatch(rf"{_COUNT}|\d+(,\d{{3}})+", cell)]
    is_han = HAN.search(word)  # after which a Latin word is no second word
    tags = [
        tag for tag in rest if re.fullmatch(_LABEL if counts or is_han else f"{_TAG}|[A-Z_]+", tag)
    ]
    may_have_notes = row.separator == "\t" or (counts and (is_han or row.is_quoted))
    has_kept_count = _KEPT_COUNT.search(word) and not (counts and row.separator == "\t")
    if not (may_have_notes or len(counts + tags) == len(rest)):
        return None
    if not row.is_quoted and (has_kept_count or _SEVERAL.search(word)):
        return None
    count = "".join(counts[:1]).replace(",", "")
    # After a tab, as in THUOCL's and Rime's lists, 0 is only the count of a rare word.
    count = "1" if row.separator == "\t" and not _count(count) else count
    return Entry(word, count, "".join(tags[:1]))


def _spaced(line: str) -> Entry | None:
    found = _SPACED.fullmatch(" ".join(line.split()))
    assert found is not None
    word, count = found["word"], found["count"] or found["first_count"] or ""
    tag = found["tag"] or found["first_tag"] or found["own_tag"] or ""
    if not word.isalpha() and (
        _SEVERAL.search(word) or (not count and _MAY_BE_SEVERAL.search(word))
    ):
        return None
    if count and not tag and re.search(rf" {_MODEL}$", word):  # 红米 note 3
        return None
    is_name = bool(count and not tag and re.search("[A-Za-z][!-~]*$", word))
    return Entry(word, count, tag, is_name or bool(found["own_tag"]))
