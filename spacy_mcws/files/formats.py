"""Reading segmented text: its layout is recognized from its first lines, or it is refused."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from ..errors import McwsError, check_choice
from . import misreadings
from .layouts import HAN, LAYOUTS, BadLineError, Lines, Sample, most
from .layouts import Annotated as Annotated
from .layouts import Sentence as Sentence
from .lines import read_lines
from .lists import is_header

FORMATS = tuple(LAYOUTS)

_N_SAMPLE_LINES = 200
# Not every line that starts with #: microblogs start with hashtags, and # is a word too.
_COMMENT = re.compile(
    r"#\s*(?:[A-Za-z][\w.-]*(?: id)?\s*[=:]|(?:sent_id|newdoc|newpar)\b)"  # CoNLL-U's
    r"|</?[A-Za-z][^<>]*>\s*$"  # the Penn Chinese Treebank's
    r"|-DOCSTART-",
    re.ASCII,
)
_MIN_TITLE_LENGTH = 5  # a shorter line with no space in it may well be a sentence of one word
_MAX_TITLE_LINES = 3


class Reading(NamedTuple):
    format: str
    title: list[int]  # the numbers of the lines that were skipped as a title or a header
    records: Iterator[Annotated]
    name: str

    @property
    def sentences(self) -> Iterator[Sentence]:
        for record in self.records:
            if record.words is None:
                raise McwsError(f'{self.name} has a line with no words in "tokens".')
            yield record.words


def read_annotated(
    path: Path, format: str = "auto", encoding: str = "utf-8"
) -> Iterator[Annotated]:
    """The texts of a file, with their words, tags, entities and sentences."""
    yield from parse(read_lines(path, encoding), str(path), format).records


def read_sentences(path: Path, format: str = "auto", encoding: str = "utf-8") -> Iterator[Sentence]:
    """The sentences of a segmented file, each a list of words. Blank lines give none."""
    yield from parse(read_lines(path, encoding), str(path), format).sentences


def parse(
    text_lines: Iterable[str], name: str, format: str, *, may_be_word_list: bool = False
) -> Reading:
    """A format that is named is taken on trust. One that is recognized is checked."""
    check_choice("format", format, ("auto", *FORMATS))
    lines = (pair for pair in enumerate(text_lines, start=1) if not _COMMENT.match(pair[1]))
    head = _head(lines)
    title: list[int] = []
    is_auto = format == "auto"
    if is_auto:
        title = _title(head)
        head = [pair for pair in head if pair[0] not in title]
    sample = _sample(head)
    if not sample or (is_auto and may_be_word_list and _is_word_list(sample)):
        format, is_auto = "words" if is_auto else format, False
    elif is_auto:
        format = _recognize(head, name)
    rest: Lines = chain(head, lines)
    if is_auto and format == "words":
        rest = _checked(rest)
    return Reading(format, title, _read(rest, sample, name, format), name)


def _head(lines: Lines) -> list[tuple[int, str]]:
    head, n_filled = [], 0
    for number, line in lines:
        head.append((number, line))
        n_filled += bool(line.strip())
        if n_filled == _N_SAMPLE_LINES:
            break
    return head


def _sample(lines: Lines) -> Sample:
    return [line.strip() for _, line in lines if line.strip()]


def _layout(sample: Sample) -> str | None:
    return next((name for name, layout in LAYOUTS.items() if layout.fits(sample)), None)


def _is_word_list(sample: Sample) -> bool:
    words = [word for line in sample for word in line.split()]
    return len(words) == len(sample) and _layout(sample) in (None, "columns")


def _title(head: list[tuple[int, str]]) -> list[int]:
    """The first lines, where they name columns, or are no segmented Chinese and the rest is."""
    filled = [(number, line.strip()) for number, line in head if line.strip()]
    body = [line for _, line in filled[1:]]
    format = _layout(body) if any(map(HAN.search, body)) else None
    is_plain = format == "words" and most(map(HAN.search, body))
    has_bare_words = format is None or (format == "columns" and _is_word_list(body))

    is_separated = is_plain or format in ("word/word", "word|word")
    is_vertical = format is not None and LAYOUTS[format].is_vertical
    blank = {number for number, line in head if not line.strip()}

    def is_title(number: int, line: str) -> bool:
        if is_header(re.findall(r'[^\s,;"]+', line)):
            return True
        if line.startswith("#") and line.count("#") == 1 and len(line) >= _MIN_TITLE_LENGTH:
            return is_plain or not re.fullmatch(r"#\s+[!-~]+(\s+[!-~]+)?|#[/_|].*", line)
        if len(line) >= _MIN_TITLE_LENGTH and _is_word_list([line]):
            return not has_bare_words
        return not HAN.search(line) and (is_separated or (is_vertical and number + 1 in blank))

    title = []
    for number, line in filled[:-1]:
        if not is_title(number, line):
            break
        title.append(number)
    return title if len(title) <= _MAX_TITLE_LINES else []


def _recognize(head: list[tuple[int, str]], name: str) -> str:
    sample = _sample(head)
    format = _layout(sample)
    cause = misreadings.UNSEGMENTED if format is None else _misreading(head, name, format)
    if format is None or cause:
        raise McwsError(
            f"Cannot read {name} as segmented text: {cause}. If it is right as it stands, name its "
            f"layout with --format, one of: {', '.join(FORMATS)}."
        )
    return format


def _misreading(head: list[tuple[int, str]], name: str, format: str) -> str | None:
    sample = _sample(head)
    if format == "bmes":  # its reader is strict, and the head may end inside a word
        return None
    if format == "columns" and not most(len(line.split()) > 1 for line in sample):
        # With no tags, only blank lines between sentences tell it from unsegmented text.
        has_blocks = "\n\n" in "\n".join(line.strip() for _, line in head).strip()
        if not has_blocks or any(len(line.split()) > 1 for line in sample):
            return misreadings.in_words([[line] for line in sample], is_plain=True)
    sentences = [record.words for record in _read(head, sample, name, format) if record.words]
    if not sentences:
        return None
    is_plain = format in ("words", "word/word", "word|word", "jsonl")
    has_lines = not LAYOUTS[format].is_vertical and format != "jsonl"
    cause = misreadings.in_lines(sample, sentences) if has_lines else None
    return cause or misreadings.in_words(sentences, is_plain=is_plain)


def _checked(lines: Lines) -> Lines:
    for number, line in lines:
        if (words := line.split()) and (problem := misreadings.in_plain_line(words)):
            raise BadLineError(number, f"{problem}. If it is right, pass --format words")
        yield number, line


def _read(lines: Lines, sample: Sample, name: str, format: str) -> Iterator[Annotated]:
    try:
        yield from (record for record in LAYOUTS[format].read(lines, sample) if record.text)
    except BadLineError as error:
        raise McwsError(
            f"{name}, line {error.number}: {error.problem} (reading the format '{format}')."
        ) from None
