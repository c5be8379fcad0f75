"""Users' lists, from an editor or a spreadsheet: their rows, and those of two columns."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..errors import McwsError
from .layouts import HAN

MAX_LINE_LENGTH = 10_000
INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad\0]")
_SEPARATORS = "\t→,;|，；="  # → stands for any arrow
_ARROW = re.compile(r'(?:<?[-=]{1,4}[>＞]|[⇒⟶])(?=[^"]*(?:"[^"]*"[^"]*)*$)')
_NOT_TEXT = re.compile(
    r"^(?:[-*+·]\s+|[•●]|sep=.$|//.*)"  # a bullet, Excel's hint, a comment
    r"|^[#＃](?![^#\s]+(?:#|[\s,]\d+(?:[\s,][!-~]+)?$)).*"  # but not #话题# or #话题 3
    r'|\s(?:[#＃](?![!-~]|[^#\s]+#)|//\s)[^"]*$'
)
_CURLY = re.compile(r"“[^“”]+”|‘[^‘’]+’|「[^「」]+」|'[^']+'")
# What numbering, JSON, YAML or Markdown leaves on a term, which would then never match.
_LEFT_OVER = re.compile(rf"""^\d+[.、)）]\s*{HAN.pattern}|^["'“[{{*`|,]|["”:：、,;*`]$|^-*$""")
_TWO_TERMS = re.compile(rf"{HAN.pattern}(?:\s*[,;|=:；、]|\s+{HAN.pattern})|^\d+\s{HAN.pattern}")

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
_WORD_COLUMN = re.compile("(?i)words?|[词詞][语語条條]")
_HALF_HEADERS = (("simplified", None), (None, "traditional"))


class Row(NamedTuple):
    number: int
    line: str  # without a bullet or a comment
    separator: str
    cells: list[str]  # none, if the line's quotes do not pair

    @property
    def is_quoted(self) -> bool:
        return self.line[0] == '"' and bool(self.cells)

    def is_term(self, term: str) -> bool:
        is_id = term.isdecimal() and HAN.match("".join(self.cells[1:2]))
        return bool(term) and not is_id and (self.is_quoted or not _LEFT_OVER.search(term))

    def refusal(self, name: str, expected: str) -> McwsError:
        cure = "Put a term that holds a space or punctuation in double quotes."
        found = f"expected {expected}, and found {self.line[:50]!r}. {cure}"
        return line_error(name, self.number, found)


class Pair(NamedTuple):
    term: str
    written: str


def is_header(cells: Sequence[str]) -> bool:
    """Whether each cell names a column. Not so 标签,標籤, which names one column twice."""
    kinds = [_kind(cell) for cell in cells]
    chinese = [kind for cell, kind in zip(cells, kinds, strict=True) if not cell.isascii()]
    return bool(cells) and all(kinds) and len(set(chinese)) == len(chinese)


def read_rows(lines: Iterable[str], name: str | None) -> Iterator[Row]:
    """Each line that is neither blank, a comment nor the header, split into its columns."""
    is_first, width = True, None  # the header may say that the columns from here on are notes
    for number, line in enumerate(lines, start=1):
        if line.replace(" ", "").replace(".", "").isalnum():  # as most lines are
            line, separator, cells = line.strip(), " ", line.split()
        elif (line := _NOT_TEXT.sub("", INVISIBLE.sub("", line).strip()).strip()).strip('",;|'):
            separator, cells = _split(line)
        else:
            continue
        # In a list of bare words, 关键词 is one of them.
        if is_first and is_header(cells) and (cells[1:] or _WORD_COLUMN.fullmatch(cells[0])):
            kinds = list(map(_kind, cells))
            if name and kinds[0] in ("id", "count", "tag", "note", "target"):
                raise line_error(name, number, "put the column of words first.")
            width = kinds.index("note", 2) if "note" in kinds[2:] else None
        else:
            yield Row(number, line, separator, _filled(cells[:width]))
        is_first = False


def read_pairs(lines: Iterable[str], name: str) -> list[tuple[int, Pair]]:
    """The lines of a glossary or of a list of phrases, with their numbers."""
    pairs: list[tuple[int, Pair]] = []
    for row in read_rows(lines, name):
        term, written = row.cells if len(row.cells) == 2 else ("", "")
        is_title = row.separator == " " and not HAN.search(row.line)
        if not row.is_term(term) or is_title or (_TWO_TERMS.search(term) and not row.is_quoted):
            raise row.refusal(name, "two columns, with a tab, a comma or a space between them")
        if not pairs and (_kind(term), _kind(written)) in _HALF_HEADERS:
            cure = "Put # before a header, and such an entry after another."
            raise line_error(name, row.number, f"this may be a header or an entry. {cure}")
        # OpenCC lists candidates, the usual one first. `USB 隨身碟` is one.
        is_opencc = row.separator == "\t" and " " not in term and '"' not in row.line
        if is_opencc and all(map(HAN.search, written.split())):
            written = written.split()[0]
        pairs.append((row.number, Pair(term, written)))
    return pairs


def line_error(name: str, number: int, problem: object) -> McwsError:
    return McwsError(f"{name}, line {number}: {problem}")


def _kind(cell: str) -> str | None:
    match = _COLUMN.fullmatch(cell)
    return match and match.lastgroup


def _split(line: str) -> tuple[str, list[str]]:
    """At the first of the separators that the line has outside quotes, or else at spaces."""
    if line.count('"') % 2 and line[0] == '"':
        return " ", []
    line = line if "\t" in line else _ARROW.sub("→", line)
    bare = re.sub(r'"[^"]*"', "", line)
    separator = next((mark for mark in _SEPARATORS if mark in bare), " ")
    line = " ".join(line.split() if separator == " " else line.splitlines())
    row = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    cells = _filled([cell.strip() for cell in row])
    if cells and _CURLY.fullmatch(cells[0]):  # a word processor's quotes
        cells = [cell[1:-1] if _CURLY.fullmatch(cell) else cell for cell in cells]
    return separator, cells if '"' not in "".join(cells[:1]) or '""' in line else []


def _filled(cells: list[str]) -> list[str]:
    """A spreadsheet pads its rows."""
    while cells and not cells[-1]:
        cells.pop()
    return cells
