"""Users' dictionaries: a word a line, with what jieba, HanLP, Rime or a spreadsheet adds to it."""

import os
import re
from collections.abc import Iterable, Iterator
from io import BytesIO, StringIO
from pathlib import Path
from typing import IO, Any, NamedTuple

import regex

from ..errors import McwsError, check_text
from .lines import decode_lines, read_lines

MAX_WORD_LENGTH = 100

Words = Iterable[str] | os.PathLike[str] | IO[Any]

_MAX_LINE_LENGTH = 10_000
_COUNT = re.compile(r"[-+]?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?%?")
# The tags of jieba, ICTCLAS and HanLP, of the Penn Chinese Treebank and UD, and in Chinese.
_TAG = re.compile(
    r"[a-z]|n(?:r[12fgjt]?|[stzxglw]|sf|t[chosu]|[hnim][a-z]?)|v[ndgilxfq]|a[dngl]|[dtmrb]g|mq|eng"
    r"|NN|NR|NT|VV|VA|JJ|AD|CD|FW|NOUN|PROPN|VERB|ADJ|ADV|PER|PERSON|LOC|ORG|GPE"
    r"|.{0,4}[名动動容副量数數][词詞]|(?:人|地|机构|機構|专|專)名"
)
_LABEL = re.compile(r"[A-Za-z][A-Za-z0-9_-]*")  # a tag of the user's own
_HEADING = re.compile(
    r"(?i)words?|terms?|keywords?|tokens?|(?:关键|關鍵|单|單)?[词詞][语語条條汇彙]?"
)
_COMMENT = re.compile(r"(?:^|(?<=\s))(?:#(?![^#\s]+#)|//\s).*")  # but #话题# is a word
_QUOTED = re.compile(r'"((?:[^"]|"")*)"(?=$|[\s,，;|])')
_SEPARATOR = re.compile(r"[,，;|]")
_GLUED = regex.compile(r"(.*\p{Han})[/:：=](.+)")
_HAN = regex.compile(r"\p{Han}+")


class Dictionary(NamedTuple):
    words: list[str]
    non_words: list[str]  # those with a count of 0, which is jieba's way to say "not a word"
    tags: dict[str, str]


class _Entry(NamedTuple):
    word: str
    frequency: str | None = None
    with_count: str | None = None  # the word, if its "count" may be part of it, as in iPhone 15


def as_dictionary(words: Words) -> Dictionary:
    """The words of a list, or of a dictionary given as a path, an open file or a file's lines."""
    if isinstance(words, str | bytes):
        raise TypeError("Pass a list of words, or a pathlib.Path for a dictionary file.")
    if isinstance(words, os.PathLike):
        return _read_file(Path(words), "utf-8")
    if hasattr(words, "read"):
        return _read_stream(words)  # type: ignore[arg-type]
    listed = list(words)
    try:
        check_text("".join(listed))
    except (TypeError, McwsError):
        for word in listed:
            check_text(word)
    if listed and listed[0].endswith("\n"):
        return _parse(listed, "The dictionary")
    stripped = [word for word in map(str.strip, listed) if word]
    if len(longest := max(stripped, key=len, default="")) > MAX_WORD_LENGTH:
        raise McwsError(f"The word {longest[:20]!r}… is longer than {MAX_WORD_LENGTH} characters.")
    return Dictionary(stripped, [], {})


def read_dictionary(path: Path, encoding: str = "utf-8") -> list[str]:
    return _read_file(path, encoding).words


def _read_file(path: Path, encoding: str) -> Dictionary:
    return _parse(read_lines(path, encoding, _MAX_LINE_LENGTH), str(path))


def _read_stream(stream: IO[Any]) -> Dictionary:
    name = str(getattr(stream, "name", "The dictionary"))
    try:
        content = stream.read()
    except UnicodeError as error:
        raise McwsError(f"{name}: not in the encoding that it was opened with ({error}).") from None
    if isinstance(content, bytes):
        return _parse(decode_lines(BytesIO(content), name), name)
    check_text(content)
    return _parse(StringIO(content, newline=None), name)


def _parse(lines: Iterable[str], name: str) -> Dictionary:
    entries: list[_Entry] = []
    tags = {}
    for place, (number, line) in enumerate(_entry_lines(lines, name)):
        try:
            if place or not _is_header(line):
                entries.append(_entry(line))
                word = entries[-1].word
                if tag := _LABEL.search(line.partition(word)[2]):
                    tags[word] = tag[0]
        except McwsError as error:
            raise McwsError(f"{name}, line {number}: {error}") from None
    # In a list of bare words, the 15 of "iPhone 15" may be no count, so it is read both ways.
    sure = [entry for entry in entries if entry.with_count is None]
    if sure and all(entry.frequency is None for entry in sure):
        return Dictionary([w for e in entries for w in (e.word, e.with_count) if w], [], tags)
    dictionary = Dictionary([], [], tags)
    for word, count, _ in entries:
        is_zero = count is not None and not count.strip("0.")
        (dictionary.non_words if is_zero else dictionary.words).append(word)
    return dictionary


def _entry_lines(lines: Iterable[str], name: str) -> Iterator[tuple[int, str]]:
    """Without comments, blank rows, and the YAML between --- and ... in Rime's files."""
    yaml_start = 0
    for number, line in enumerate(lines, start=1):
        line = line.removeprefix("\ufeff").strip()
        if ("#" in line or "//" in line) and not line.startswith('"'):
            line = _COMMENT.sub("", line).rstrip()
        if yaml_start or line == "---":
            yaml_start = 0 if line == "..." else yaml_start or number
        elif line.strip(",，;|"):
            yield number, line
    if yaml_start:
        raise McwsError(
            f'{name}, line {yaml_start}: no line "..." ends the header that begins here.'
        )


def _is_header(line: str) -> bool:
    first, *rest = re.split(r"[\s,，;|]+", line.replace('"', ""))
    if not any(rest):
        return first.lower() in ("word", "words", "词语", "詞語", "词条", "詞條")
    return bool(_HEADING.fullmatch(first)) and not any(map(_is_attribute, rest))


def _entry(line: str) -> _Entry:
    if line.isalpha():
        entry = _Entry(line)
    elif quoted := _QUOTED.match(line):
        rest = re.split(r'[\s,，;|"]+', _COMMENT.sub("", line[quoted.end() :]))
        entry = _columns(quoted[1].replace('""', '"'), rest)
    elif line.startswith('"') and line.count('"') == 1:
        raise McwsError("a quote opens and does not close.")
    elif "\t" in line:
        word, *rest = map(str.strip, line.split("\t"))
        _check_word_comes_first(word, rest)
        entry = _Entry(word, next(filter(_COUNT.fullmatch, rest), None))
    elif _has_columns(line):
        word, *rest = (column.strip().strip('"') for column in _SEPARATOR.split(line))
        entry = _columns(word, rest)
    else:
        entry = _spaced(line)
    if not entry.word:
        raise McwsError("the first column, which is the word's, is empty.")
    if len(entry.word) > MAX_WORD_LENGTH:
        raise McwsError(f"longer than {MAX_WORD_LENGTH} characters.")
    return entry


def _has_columns(line: str) -> bool:
    """A full-width comma may be part of a saying, such as 塞翁失马，焉知非福."""
    if not _SEPARATOR.search(line):
        return False
    _, *rest = (column.strip() for column in line.split("，"))
    return bool(re.search("[,;|]", line)) or not rest[0] or _is_attribute(rest[0])


def _columns(word: str, rest: list[str]) -> _Entry:
    _check_word_comes_first(word, rest)
    count = next(filter(_COUNT.fullmatch, rest), None)
    for column in filter(None, rest):
        is_label = _LABEL.fullmatch(column) and not word.isascii()
        if count is None and not is_label and not _is_attribute(column):
            raise _several_words(column)
    return _Entry(word.strip(), count)


def _spaced(line: str) -> _Entry:
    """`word [count] [tag]`, `word tag count [tag count ...]` or `word/tag`, where the word itself
    may hold spaces."""
    fields = line.split()
    _check_word_comes_first(fields[0], fields[1:])
    n_kept, count = len(fields), None
    while n_kept > 2 and _COUNT.fullmatch(fields[n_kept - 1]) and _is_tag(fields, n_kept - 2):
        n_kept, count = n_kept - 2, fields[n_kept - 1]
    if count is None:
        if n_kept > 1 and _is_tag(fields, n_kept - 1):
            n_kept -= 1
        if n_kept > 1 and _COUNT.fullmatch(fields[n_kept - 1]):
            n_kept, count = n_kept - 1, fields[n_kept - 1]
    if count is None and n_kept > 1 and all(map(_HAN.fullmatch, fields[:2])):
        raise _several_words(fields[1])
    for at in range(1, n_kept - 1):  # a count, and then more than a tag
        between_han = _HAN.fullmatch(fields[at - 1]) and _HAN.fullmatch(fields[at + 1])
        if _COUNT.fullmatch(fields[at]) and (between_han or _TAG.fullmatch(fields[at + 1])):
            raise _several_words(fields[n_kept - 1])
    word = line.rsplit(maxsplit=len(fields) - n_kept)[0]
    if (glued := _GLUED.fullmatch(word)) and _is_attribute(glued[2]):
        word = glued[1]
    if "、" in word and count is None:
        raise _several_words(word.partition("、")[2])
    ends_in_letters = word[-1].isascii() and not _COUNT.fullmatch(fields[n_kept - 1])
    is_in_doubt = count is not None and n_kept == len(fields) - 1 and ends_in_letters
    return _Entry(word, count, line if is_in_doubt else None)


def _is_tag(fields: list[str], at: int) -> bool:
    """Not so the ends of `machine learning`, `Windows NT`, `小米 Pro` or `维生素 C`."""
    field, before = fields[at], fields[at - 1]
    if _TAG.fullmatch(field):
        return field.islower() or not before.isascii() or _follows_count(fields, at)
    if not _LABEL.fullmatch(field):
        return False
    if field.islower():
        return not before.isascii() or _follows_count(fields, at)
    return field.isupper() and _follows_count(fields, at) and not fields[at - 2].isascii()


def _follows_count(fields: list[str], at: int) -> bool:
    return at > 1 and bool(_COUNT.fullmatch(fields[at - 1]))


def _is_attribute(column: str) -> bool:
    return bool(_COUNT.fullmatch(column) or _TAG.fullmatch(column))


def _check_word_comes_first(first: str, rest: list[str]) -> None:
    if rest and _COUNT.fullmatch(first.rstrip(".")) and _HAN.search(rest[0]):
        raise McwsError(
            f"the number {first} comes before the word. Put the word first, or in double quotes if "
            "the number is part of it."
        )


def _several_words(second: str) -> McwsError:
    return McwsError(
        f"{second[:20]!r} follows the word, and is neither a count nor a tag. Give one word a "
        "line, in double quotes if it holds a space or a separator."
    )
