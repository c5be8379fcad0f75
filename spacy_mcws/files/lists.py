"""Users' lists, from an editor or a spreadsheet: one rule for comments, separators and headers."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from ..errors import McwsError
from .layouts import HAN

SPACE = " "
# A line is split at the first of these that it has outside quotes. → stands for any arrow.
_SEPARATORS = ("\t", "→", ",", ";", "|", "，", "；", "=", SPACE)
_ARROW = re.compile(r"<?[-=]+[>＞]|[⇒⟶]")
_MARK = re.compile(r"\s*?([\t→,;|，；=])|\s")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad]")
_NOT_TEXT = re.compile(
    r"^(?:[-*+·]\s+|[•●]|sep=.$|//.*)"  # a bullet, Excel's hint, a comment
    r"|^[#＃](?![^#\s]+(?:#|[\s,]\d+(?:[\s,][!-~]+)?$)).*"  # but not #话题# or #话题 3
    r'|\s(?:[#＃](?![!-~]|[^#\s]+#)|//\s)[^"]*$'
)
_QUOTED = re.compile(r"“([^“”]+)”|‘([^‘’]+)’|「([^「」]+)」|'([^']+)'")
_CURE = "Put the first column in double quotes."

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
    "note": r"[备備][注註]|拼音|(?:note|comment)s?|pinyin",
}
_COLUMN = re.compile("(?i)" + "|".join(f"(?P<{k}>{v})" for k, v in _COLUMN_NAMES.items()))

Entry = TypeVar("Entry", bound=tuple)  # its first item is the line's term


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
    lines: Iterable[str], name: str, read: Callable[[list[str], str], Entry | None], expected: str
) -> Iterator[tuple[int, Entry]]:
    """Each line's number and entry. `read` makes one of the cells and their separator, or None."""
    is_first = True
    for number, raw in enumerate(lines, start=1):
        line, strongest, leftmost = raw.strip(), SPACE, SPACE
        if not line.replace(SPACE, "").isalnum():  # most lines are, and need none of this
            line = _NOT_TEXT.sub("", _INVISIBLE.sub("", line).strip()).rstrip(",;|，；").strip()
            if not line.strip('",;'):
                continue
            if line.count('"') % 2 and line.startswith('"'):
                raise line_error(name, number, "a quote opens and does not close.")
            strongest, leftmost = _separators(line)
        if is_first:
            is_first, cells = False, _cells(line, strongest)
            if is_header(cells) and (
                cells[1:] or re.fullmatch("(?i)words?|[词詞][语語条條]", line)
            ):
                continue
        entry = _read(line, strongest, read) or _read(line, SPACE, read)
        if entry is None:
            raise line_error(name, number, f"expected {expected}, and found {line[:50]!r}.")
        rival = leftmost != strongest and _read(line, leftmost, read)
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


def _separators(line: str) -> tuple[str, str]:
    """The strongest separator of the line, and the leftmost."""
    bare = _ARROW.sub("→", re.sub(r'"[^"]*"', "x", line) if '"' in line else line)
    marks = [mark or SPACE for mark in _MARK.findall(bare)] or [SPACE]
    return min(marks, key=_SEPARATORS.index), marks[0]


def _cells(line: str, separator: str) -> list[str]:
    if separator == SPACE:
        line = SPACE.join(line.split())
    elif separator == "→":
        line = _ARROW.sub("→", line)
    (row,) = csv.reader([line], delimiter=separator, skipinitialspace=True)
    cells = [cell.strip() for cell in row]
    if _QUOTED.fullmatch(cells[0]):  # a word processor's quotes
        return [cell[1:-1] if _QUOTED.fullmatch(cell) else cell for cell in cells]
    return cells


def _read(
    line: str, separator: str, read: Callable[[list[str], str], Entry | None]
) -> Entry | None:
    try:
        cells = _cells(line, separator)
    except csv.Error:
        return None
    is_quoted = line.startswith('"')
    entry = read(cells, "," if is_quoted and separator == SPACE else separator)
    is_split = separator == SPACE and not is_quoted
    return None if entry and is_split and re.search("[,;|]", entry[0]) else entry


def _pair(cells: list[str], separator: str) -> Pair | None:
    filled = list(filter(None, cells))
    return Pair(*filled) if len(filled) == 2 else None
