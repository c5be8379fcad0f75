"""A file's source, the passages of text in it, and the edits that converting them makes."""

import re
from bisect import bisect_left, insort
from collections.abc import Callable, Iterator, Sequence
from io import StringIO
from itertools import groupby, islice
from typing import NamedTuple

from ..phrases import HAN
from .anchors import Anchors
from .labels import FOREIGN, encoding_for, is_written_in, language_for
from .syntax import CODE, HIDDEN, WRAP, Syntax, spell

# Gives what each character of a text becomes. A str says that only Han characters changed.
Rewrite = Callable[[str], Sequence[str]]
Span = tuple[int, int]

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_WRAP_IN_HAN = re.compile(f"{WRAP}(?<={HAN.pattern}.){WRAP}*+(?={HAN.pattern})")


class ParseError(Exception):
    def __init__(self, offset: int, cause: str) -> None:
        super().__init__(cause)
        self.offset = offset


class Document:
    def __init__(self, source: str, rewrite: Rewrite) -> None:
        self.source = source.removeprefix("\ufeff")
        self.rewrite = rewrite
        self.edits: list[tuple[int, int, str]] = []  # in order
        self.has_han = False  # in its text
        self.texts: list[tuple[int, str]] = []  # where each starts, unless it is all ASCII
        self.anchors = Anchors()
        self.links: list[Span] = []
        self.encodings: list[Span] = []  # where it names its encoding,
        self.languages: list[Span] = []  # its language,
        self.part_languages: list[Span] = []  # and that of a part
        self.is_foreign = False
        self._suspects: list[tuple[str, int, int]] = []
        self._bom = source[: len(source) - len(self.source)]

    def suspect(self, language: str, start: int = 0, end: int | None = None) -> None:
        """A name, such as a key, suggests that this part is in Japanese or Korean."""
        if language:
            self._suspects.append((language, start, len(self.source) if end is None else end))

    def settle_languages(self) -> None:
        """Once all is read, take back the edits of what is not in Chinese."""
        tags = [self.source[start:end] for start, end in self.languages]
        self.is_foreign = bool(tags) and all(map(FOREIGN.fullmatch, tags))
        self.texts.sort()
        is_foreign = bytearray(len(self.source) + 1)
        for language, start, end in self._suspects:
            texts = self.texts[bisect_left(self.texts, (start,)) : bisect_left(self.texts, (end,))]
            if texts and is_written_in(language, "".join(text for _, text in texts)):
                is_foreign[start:end] = b"\1" * (end - start)
                self.is_foreign |= len(texts) == len(self.texts)
        self.edits = [edit for edit in self.edits if not is_foreign[edit[0]]]

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line's offset, and the line without its ending."""
        return ((match.start(), match[1]) for match in _LINE.finditer(self.source) if match[0])

    def convert(self, start: int, end: int, syntax: Syntax) -> None:
        """Convert a text that is all in one piece."""
        passage = Passage(self)
        passage.add(start, end, syntax)
        passage.end()

    def edit(self, start: int, end: int, written: str) -> None:
        if written != self.source[start:end]:
            insort(self.edits, (start, end, written))

    def written(self, start: int, end: int) -> str:
        """That part of the source, with the edits that have been made so far."""
        output = StringIO()
        for at in range(bisect_left(self.edits, (start,)), bisect_left(self.edits, (end, end + 1))):
            first, last, written = self.edits[at]
            output.writelines([self.source[start:first], written])
            start = last
        return output.getvalue() + self.source[start:end]

    def finish(self, locale: str, anchors_at: Callable[[str], Anchors | None] | None = None) -> str:
        """The output, with its links and labels made true. `anchors_at` finds another page's."""
        source = self.source
        for start, end in self.links:
            page, _, fragment = source[start:end].partition("#")
            if fragment and (
                anchors := (anchors_at and anchors_at(page)) if page else self.anchors
            ):
                self.edit(end - len(fragment), end, anchors.follow(fragment))
        for start, end in self.languages + self.part_languages if self.has_han else ():
            self.edit(start, end, language_for(source[start:end], locale))
        if self.is_foreign:
            self.edits.clear()
        is_ascii = source.isascii() and all(written.isascii() for _, _, written in self.edits)
        for start, end in self.encodings:
            self.edit(start, end, encoding_for(source[start:end], is_ascii))
        return self._bom + self.written(0, len(source))


class _Piece(NamedTuple):
    start: int
    end: int
    syntax: Syntax


class Passage:
    """One text for the converter, though markup may stand between its pieces."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._pieces: list[_Piece | str] = []  # a str is a character of context
        self._hidden: list[str] = []

    def add(self, start: int, end: int, syntax: Syntax) -> None:
        self._pieces.append(_Piece(start, end, syntax))

    def hide(self, text: str = "") -> None:
        """Something that stays, such as code. Its text counts in a heading's anchor."""
        self._pieces.append(HIDDEN)
        self._hidden.append(text)

    def break_line(self, *, is_wrap: bool) -> None:
        """A wrap ends no sentence, and between two Han characters it is nothing."""
        self._pieces.append(WRAP if is_wrap else "\n")

    def end(self, *, is_heading: bool = False) -> None:
        """Convert the text, and begin another."""
        if not self._pieces:
            return
        document = self._document
        reading = StringIO()
        for piece in self._pieces:
            reading.writelines(text for _, text, _ in self._units(piece))
        text = _WRAP_IN_HAN.sub("", reading.getvalue()).replace(WRAP, " ")
        cells = document.rewrite(text) if text.strip() else text
        document.has_han = document.has_han or bool(HAN.search(text))
        if not text.isascii():
            starts = (piece.start for piece in self._pieces if not isinstance(piece, str))
            document.texts += [(start, text) for start in islice(starts, 1)]
        if cells != text:
            self._edit(text, cells)
        if is_heading:
            hidden = iter(self._hidden)
            pairs = [
                (char, char if a == HIDDEN else b)
                for a, b in zip(re.sub(r"\{[^{}]*\}\s*$", "", text), cells, strict=False)
                for char in (next(hidden, "") if a == HIDDEN else a)
            ]
            document.anchors.add_heading(pairs)
        self._pieces, self._hidden = [], []

    def _units(self, piece: _Piece | str) -> Iterator[tuple[str, str, bool]]:
        """The source of each mark and of each run between, what it reads as, and which it is."""
        if isinstance(piece, str):
            yield "", piece, True
            return
        source, (start, end, syntax) = self._document.source, piece
        for mark in syntax.marks.finditer(source, start, end):
            if run := source[start : mark.start()]:
                yield run, run, False
            yield mark[0], syntax.read(mark[0]), True
            start = mark.end()
        yield source[start:end], source[start:end], False

    def _edit(self, text: str, cells: Sequence[str]) -> None:
        done, carried = 0, ""  # what a wrap became is written with the character after it
        for piece in self._pieces:
            output = StringIO()
            like = "" if isinstance(piece, str) else self._first_code(piece)
            for raw, old, is_mark in self._units(piece):
                size = (text[done] == " ") if old == WRAP else len(old)
                new, done = cells[done : done + size], done + size
                if old == WRAP and size and new[0] != " ":
                    carried += new[0]
                elif old != WRAP and size and not isinstance(piece, str):
                    if carried:
                        new, carried = [carried + new[0], *new[1:]], ""
                    raw = _written(raw, old, new, piece.syntax, raw if is_mark else like)
                output.write(raw)
            if not isinstance(piece, str):
                self._document.edit(piece.start, piece.end, output.getvalue())

    def _first_code(self, piece: _Piece) -> str:
        """A piece that is all in ASCII and code stays so."""
        marks = (raw for raw, _, is_mark in self._units(piece) if is_mark and CODE.match(raw))
        return next(marks, "") if self._document.source[piece.start : piece.end].isascii() else ""


def _written(raw: str, old: str, new: Sequence[str], syntax: Syntax, like: str) -> str:
    """The source for what a mark or a run becomes."""
    if "".join(new) == old:
        return raw
    if not isinstance(new, str):
        runs = groupby(zip(old, new, strict=True), lambda pair: pair[0] == pair[1])
        texts = ((is_same, "".join(b for _, b in run)) for is_same, run in runs)
        new = "".join(text if is_same else syntax.escape(text) for is_same, text in texts)
    return spell(new, like, syntax.has_pairs) if CODE.match(like) else new
