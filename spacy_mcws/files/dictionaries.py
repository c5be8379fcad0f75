"""Users' dictionaries: a word a line, with what jieba, HanLP, Rime or a spreadsheet adds to it."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from io import BytesIO, StringIO
from itertools import pairwise
from pathlib import Path
from typing import IO, Any, NamedTuple

from ..errors import McwsError, check_text
from .layouts import HAN
from .lines import decode_lines, read_lines
from .lists import MAX_LINE_LENGTH, SPACE, line_error, read_list, two_readings

MAX_WORD_LENGTH = 100

Words = Iterable[str] | os.PathLike[str] | IO[Any]

_EXPECTED = (
    "one word, perhaps with a count and a tag after it, and in double quotes if it holds a space "
    "or a separator"
)
_COUNT = re.compile(r"[-+]?\d+(?:,\d{3})*(?:\.\d+)?(?:[eE][-+]?\d+)?%?")
# The tags of jieba, ICTCLAS and HanLP, of the Penn Chinese Treebank and UD, and in Chinese.
_TAG = re.compile(
    r"[a-z]|n(?:r[12fgjt]?|[stzxglw]|sf|t[chosu]|[hnim][a-z]?)|v[ndgilxfq]|a[dngl]|[dtmrb]g|mq|eng"
    r"|NN|NR|NT|VV|VA|JJ|AD|CD|FW|NOUN|PROPN|VERB|ADJ|ADV|PER|PERSON|LOC|ORG|GPE|FAC|PRODUCT"
    r"|.{0,4}[名动動容副量数數][词詞]|(?:人|地|机构|機構|专|專)名"
)
_LABEL = re.compile(r"[A-Za-z][A-Za-z0-9_-]*")  # a tag of the user's own
_MODEL = re.compile(r"(?i)pro|max|plus|ultra|mini|air|lite|note|mate|se")  # as in 小米 14 Pro
_USUAL = re.compile(r"([一-鿿]+)(?: (\d+)(?: ([a-z]|[nva][a-z]))?)?")
_ATTRIBUTES = re.compile(r"(?:C[TL]?|(?:[TLD]C)+|[TD])$")  # in the letters of `_role`
_GLUED = re.compile(rf"(.*{HAN.pattern})[/:：](.+)")
_NUMBERED = re.compile(rf"\d+(?:[.、)]\s*|\s+){HAN.pattern}")
_SEVERAL_WORDS = re.compile(rf"{HAN.pattern}(?:[、；]| (?:\d\S* (?:\S+ )?)?){HAN.pattern}")


class Dictionary(NamedTuple):
    words: list[str]
    non_words: list[str]  # those with a count of 0, which is jieba's way to say "not a word"
    tags: dict[str, str]
    counts: dict[str, int]


class _Entry(NamedTuple):
    word: str
    frequency: str | None = None
    tag: str | None = None
    longer: str | None = None  # the word, if what follows may be part of it, as in iPhone 15

    def __str__(self) -> str:
        given = {"word": self.word, "count": self.frequency, "tag": self.tag}
        return " with ".join(f"the {what} {value!r}" for what, value in given.items() if value)


def as_dictionary(words: Words | Dictionary, *, lines: bool = False) -> Dictionary:
    """The words of a list, or of a dictionary given as a path, an open file or a file's lines.

    With `lines`, a list holds lines even if they have no line ends.
    """
    if isinstance(words, Dictionary):
        return words
    if isinstance(words, str | bytes):
        raise TypeError("Pass a list of words, or a pathlib.Path for a dictionary file.")
    if isinstance(words, os.PathLike):
        return read_dictionary(Path(words))
    if hasattr(words, "read"):
        return _read_stream(words)  # type: ignore[arg-type]
    listed: list[Any] = list(words)
    if lines and listed and isinstance(listed[0], bytes):
        return _read_stream(BytesIO(b"\n".join(line.rstrip() for line in listed)))
    try:
        check_text("".join(listed))
    except (TypeError, McwsError):
        for word in listed:
            check_text(word)
    if lines or (listed and listed[0].endswith("\n")):
        return _parse(listed, "The dictionary")
    stripped = [word for word in map(str.strip, listed) if word]
    if len(longest := max(stripped, key=len, default="")) > MAX_WORD_LENGTH:
        raise McwsError(f"The word {longest[:20]!r}… is longer than {MAX_WORD_LENGTH} characters.")
    return Dictionary(stripped, [], {}, {})


def read_dictionary(path: Path, encoding: str = "utf-8") -> Dictionary:
    return _parse(read_lines(path, encoding, MAX_LINE_LENGTH), str(path))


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
    entries = dict(read_list(_without_yaml(list(lines)), name, _entry, _EXPECTED))
    has_counts = any(entry.frequency and not entry.longer for entry in entries.values())
    n_uses = Counter(entry.tag for entry in entries.values())
    dictionary = Dictionary([], [], {}, {})
    for number, entry in entries.items():
        word, count, tag, longer = entry
        if len(word) > MAX_WORD_LENGTH:
            raise line_error(name, number, f"longer than {MAX_WORD_LENGTH} characters.")
        # Other lines may show that this file has such a tag, or counts.
        is_usual = n_uses[tag] > 1 if tag else has_counts
        if longer and (not is_usual or _MODEL.fullmatch(word.split()[-1])):
            raise two_readings(name, number, entry, _Entry(longer))
        is_zero = count is not None and not count.strip("0.")
        (dictionary.non_words if is_zero else dictionary.words).append(word)
        if tag:
            dictionary.tags[word] = tag
        if count and count.isdecimal():
            dictionary.counts[word] = int(count[:100])
    return dictionary


def _without_yaml(lines: list[str]) -> list[str]:
    """Rime's files have a header between --- and ..."""
    bare = [line.strip("\ufeff \r\n") for line in lines]
    if "---" in bare and "..." in bare:
        start, end = bare.index("---"), bare.index("...") + 1
        lines[start:end] = [""] * (end - start)
    return lines


def _entry(cells: list[str], separator: str) -> _Entry | None:
    entry = _spaced(cells) if separator == SPACE else _columns(cells, separator)
    is_word = entry and entry.word.strip("-") and '"' not in entry.word[:2]
    return entry if is_word else None


def _columns(cells: list[str], separator: str) -> _Entry | None:
    word, *rest = cells
    fields = [field for cell in rest for field in cell.split()]
    counts = [cell for cell in fields if _COUNT.fullmatch(cell)]
    tags = [cell for cell in rest if _TAG.fullmatch(cell) or _LABEL.fullmatch(cell)]
    tags = [
        tag for tag in tags if counts or tag.isupper() or _TAG.fullmatch(tag) or not word.isascii()
    ]
    if separator != "\t" and set(rest).isdisjoint(counts) and len(counts + tags) < len(fields):
        return None
    if _NUMBERED.match(" ".join(cells)) and len(word.split()) == 1 and not HAN.search(word):
        return None
    return _Entry(word, next(iter(counts), None), next(iter(tags), None))


def _spaced(fields: list[str]) -> _Entry | None:
    """`word [count] [tag]`, `word tag count [tag count ...]` or `word/tag`."""
    if usual := _USUAL.fullmatch(SPACE.join(fields)):  # only for speed
        return _Entry(*usual.groups())
    if (glued := _GLUED.fullmatch(fields[0])) and _role(*glued.groups()) in "CT":
        fields = [*glued.groups(), *fields[1:]]
    roles = "".join(_role(before, field) for before, field in pairwise(fields))
    found = _ATTRIBUTES.search(roles)
    roles = found[0] if found else ""
    n_kept = len(fields) - len(roles)
    word, attributes = " ".join(fields[:n_kept]), list(zip(roles, fields[n_kept:], strict=True))
    count = next((field for role, field in attributes if role == "C"), None)
    tag = next((field for role, field in attributes if role != "C"), None)
    if count is None and (_NUMBERED.match(word) or _SEVERAL_WORDS.search(word)):
        return None
    may_be_name = roles == "C" and fields[-2][-1:].isascii() and _LABEL.search(fields[-2])
    is_in_doubt = may_be_name or roles.startswith("D")
    return _Entry(word, count, tag, " ".join(fields[: n_kept + 1]) if is_in_doubt else None)


def _role(before: str, field: str) -> str:
    """C for a count, T for a known tag, L for a tag of the user's own, D for one in doubt, and W
    for part of the word, as are the ends of `machine learning`, `Windows NT` and `维生素 C`."""
    if _COUNT.fullmatch(field):
        return "C"
    follows_count, follows_han = _COUNT.fullmatch(before), not before.isascii()
    if _TAG.fullmatch(field) and (field.islower() or field[2:] or follows_count or follows_han):
        return "T"
    if not _LABEL.fullmatch(field) or _MODEL.fullmatch(field):
        return "W"
    if follows_count:
        return "L"
    return "D" if follows_han and (field.islower() or (field.isupper() and field[3:])) else "W"
