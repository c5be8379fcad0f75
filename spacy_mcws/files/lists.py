"""Users' lists, from an editor or a spreadsheet: one rule for comments, separators and headers."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from ..errors import McwsError
from .layouts import HAN

MAX_LINE_LENGTH = 10_000
SPACE = " "
# A line is split at the first of these that it has outside quotes. → stands for any arrow.
_SEPARATORS = ("\t", "→", ",", ";", "|", "，", "；", "=", SPACE)
_ARROW = re.compile(r"<?[-=]+[>＞]|[⇒⟶]")
_MARK = re.compile(r"\s*?([\t→,;|，；=])|\s")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad\0]")
_NOT_TEXT = re.compile(
    r"^(?:[-*+·]\s+|[•●]|sep=.$|//.*)"  # a bullet, Excel's hint, a comment
    r"|^[#＃](?![^#\s]+(?:#|[\s,]\d+(?:[\s,][!-~]+)?$)).*"  # but not #话题# or #话题 3
    r'|\s(?:[#＃](?![!-~]|[^#\s]+#)|//\s)[^"]*$'
)
_QUOTED = re.compile(r"“([^“”]+)”|‘([^‘’]+)’|「([^「」]+)」|'([^']+)'")
_CURE = "Put the column in double quotes."

_COLUMN_NAMES = {
    "simplified": r"[简簡][体體中].*|[大内內][陆陸地].*|中文|simp.*|chinese|zh(?:.cn|.hans)?|cn|sc",
    "traditional": r"[繁正][体體中].*|[台臺][湾灣].*|香港.*|trad.*"
    r"|taiwan.*|zh.(?:tw|hk|hant)|tw|hk|tc",
    "source": r"原[文词詞].*|[来來]?源[文词詞语語]?[本言]?|source.*|from|original",
    "target": r"翻?[译譯][文名法]?|目[标標].{0,2}|[替转轉][换換].*|[写寫]法|target.*|to|translation"
    r"|value|replacement",
    "term": r"(?:关键|關鍵|单|單)?[词詞][语語组組条條汇彙]?|短[语語]|[术術][语語]|字符?"
    r"|(?:word|term|phrase|key|keyword|token|form|char|character)s?",
    "text": r"句子|文本|(?:text|sentence)s?",
    "gold": r"分[词詞](?:[结結]果)?|gold|seg(?:mented)?",
    "id": r"[序编編][号號]|ids?|index",
    "count": r"[词詞][频頻]|[频頻][率次数數]|次[数數]|[权權]重|freq(?:uency)?|count|weight",
    "tag": r"[词詞]性|[标標][签籤注註]|[类類][别別型]|(?:tag|label|type)s?|[ux]?pos|flag|nature",
    "note": r"[备備][注註]|[说說]明|拼音|(?:note|comment|remark)s?|description|pinyin",
}
_COLUMN = re.compile("(?i)" + "|".join(f"(?P<{k}>{v})" for k, v in _COLUMN_NAMES.items()))

Entry = TypeVar("Entry", bound=tuple)  # its first item is the line's term
Reader = Callable[[list[str], str], Entry | None]  # of a line's cells, given their separator


class Pair(NamedTuple):
    term: str
    written: str

    def __str__(self) -> str:
        return f"{self.term!r} becomes {self.written!r}"


def is_header(cells: Sequence[str]) -> bool:
    """Whether each cell names a column. Not so 标签,標籤, which names one column twice."""
    kinds = [_kind(cell) for cell in cells]
    chinese = [kind for cell, kind in zip(cells, kinds, strict=True) if not cell.isascii()]
    return bool(cells) and all(kinds) and len(set(chinese)) == len(chinese)


def read_list(
    lines: Iterable[str], name: str, read: Reader[Entry], expected: str
) -> Iterator[tuple[int, Entry]]:
    """Each line's number and entry."""
    width = None  # the header may say that the columns from here on are notes
    for place, (number, line) in enumerate(_filled(lines)):
        if line.startswith('"') and line.count('"') % 2:
            raise line_error(name, number, "a quote opens and does not close.")
        strongest, leftmost = _separators(line)
        if not place and _is_list_header(cells := _cells(line, strongest)):
            kinds = list(map(_kind, cells))
            if kinds[0] in ("id", "count", "tag", "note"):
                raise line_error(name, number, "put the column of words first.")
            width = kinds.index("note", 2) if "note" in kinds[2:] else None
            continue
        entry = _read(line, strongest, width, read) or _read(line, SPACE, width, read)
        if entry is None:
            raise line_error(name, number, f"expected {expected}, and found {line[:50]!r}.")
        rival = leftmost != strongest and _read(line, leftmost, width, read)
        if rival and len(rival[0]) < len(entry[0]) and HAN.search(rival[0]):
            raise two_readings(name, number, entry, rival)
        yield number, entry


def read_pairs(lines: Iterable[str], name: str) -> list[tuple[int, Pair]]:
    """The lines of a glossary or of a list of phrases."""
    expected = "two columns, with a tab, a comma or a space between them"
    pairs = list(read_list(lines, name, _pair, expected))
    for number, pair in pairs[:1]:
        if tuple(map(_kind, pair)) in (("simplified", None), (None, "traditional")):
            cure = "Put # before a header, and such an entry after another."
            raise two_readings(name, number, "a header", pair, cure)
    return pairs


def line_error(name: str, number: int, problem: object) -> McwsError:
    return McwsError(f"{name}, line {number}: {problem}")


def two_readings(
    name: str, number: int, one: object, other: object, cure: str = _CURE
) -> McwsError:
    return line_error(name, number, f"can be read in two ways: {one}, or {other}. {cure}")


def _kind(cell: str) -> str | None:
    match = _COLUMN.fullmatch(cell)
    return match and match.lastgroup


def _is_list_header(cells: list[str]) -> bool:
    """In a list of bare words, 关键词 is one of them."""
    return is_header(cells) and bool(
        cells[1:] or re.fullmatch("(?i)words?|[词詞][语語条條]", cells[0])
    )


def _filled(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines, start=1):
        line = _NOT_TEXT.sub("", _INVISIBLE.sub("", line).strip()).strip()
        if line.strip('",;|'):
            yield number, line if "\t" in line else line.rstrip(",;|")


def _separators(line: str) -> tuple[str, str]:
    """The strongest separator of the line, and the leftmost."""
    if line.replace(SPACE, "").isalnum():  # as most lines are
        return SPACE, SPACE
    bare = _ARROW.sub("→", re.sub(r'"[^"]*"', "x", line) if '"' in line else line)
    marks = [mark or SPACE for mark in _MARK.findall(bare)] or [SPACE]
    return min(marks, key=_SEPARATORS.index), marks[0]


def _cells(line: str, separator: str) -> list[str]:
    if separator == SPACE:
        line = SPACE.join(line.split())
    elif separator == "→":
        line = _ARROW.sub("→", line)
    try:
        (row,) = csv.reader([line], delimiter=separator, skipinitialspace=True)
    except csv.Error:  # a line break inside the line
        return [""]
    cells = [cell.strip() for cell in row]
    if _QUOTED.fullmatch(cells[0]):  # a word processor's quotes
        return [cell[1:-1] if _QUOTED.fullmatch(cell) else cell for cell in cells]
    return cells


def _read(line: str, separator: str, width: int | None, read: Reader[Entry]) -> Entry | None:
    cells = _cells(line, separator)
    if separator != SPACE:
        return read(cells[:width], separator)
    if line.startswith('"'):  # the quotes tell where the term ends, as a comma would
        return read(cells, ",")
    entry = read(cells, SPACE)
    return None if entry and re.search("[,;|]", entry[0]) else entry


def _pair(cells: list[str], separator: str) -> Pair | None:
    filled = list(filter(None, cells))
    is_title = separator == SPACE and not HAN.search("".join(cells))
    return Pair(*filled) if len(filled) == 2 and not is_title else None
