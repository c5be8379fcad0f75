"""The layouts of segmented text: how to tell each from a file's first lines, and how to read it."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

Sentence = list[str]
Lines = Iterable[tuple[int, str]]  # with their numbers
Sample = Sequence[str]  # the first lines, stripped, that are neither blank nor comments

HAN = re.compile("[\u3400-\u9fff\U00020000-\U0003ffff]")

_PEOPLES_DAILY_NOISE = re.compile(r"^\s*\d{8}-\d\d-\d{3}-\d{3}(/m)?(?!\S)|\{[a-z]+\d\}(?=/)")
_CHARACTER_ROW = re.compile(r"(\S+?)(?:(?:\s+[!-~]+)?\s+|[,;])([BMIESO])(?:[-_][!-~]+)?", re.I)
_WORD_ROW = re.compile(r"(\S+)(?:\s+([!-~]+))?(?:\s+[!-~]+)*")
_CONLL_ID = re.compile(r"[0-9]{1,9}([-.][0-9]+)?")
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0!?]+\t")  # as in #N/A
_JSON_START = re.compile(r'\{\s*"[^"]*"\s*:|\[("|\s*[\[{]\s*")')


class BadLineError(Exception):
    def __init__(self, number: int, problem: str) -> None:
        self.number, self.problem = number, problem


class Annotated(NamedTuple):
    """A text, with what its file says of it. What the file does not say is None."""

    text: str
    words: Sentence | None = None
    tags: list[str] | None = None  # one for each word: CoNLL-U's XPOS
    upos: list[str] | None = None
    entities: list[tuple[int, int, str]] | None = None  # start, end and label
    sentences: list[tuple[int, int]] | None = None  # start and end
    heads: list[int] | None = None  # the index of each word's, which for a root is its own
    deps: list[str] | None = None


class Layout(NamedTuple):
    fits: Callable[[Sample], bool]
    read: Callable[[Lines, Sample], Iterator[Annotated]]
    is_vertical: bool = False  # a sentence is a block of lines


def most(votes: Iterable[object]) -> bool:
    """A majority, so that one bad line is reported as such and does not hide the layout."""
    counted = list(map(bool, votes))
    return 2 * sum(counted) > len(counted)


def _annotated(rows: Iterable[Sequence[str | None]]) -> Annotated:
    """From a word, and perhaps its tag and its UPOS, in each row."""
    columns: list[Any] = [list(column) for column in zip(*rows, strict=True)] or [[]]
    words, *tags = columns
    return Annotated(
        "".join(words), words, *(t if all(t) and set(t) != {"_"} else None for t in tags)
    )


def _plain(words: Sentence) -> Annotated:
    return Annotated("".join(words), words)


def _items(line: str) -> list[str]:
    return _PEOPLES_DAILY_NOISE.sub("", line).split()


def _blocks(lines: Lines) -> Iterator[Lines]:
    return (block for filled, block in groupby(lines, lambda n: bool(n[1].strip())) if filled)


def _tagged(pattern: str) -> Layout:
    tagged = re.compile(pattern)

    def row(number: int, item: str) -> tuple[str, ...]:
        if not (match := tagged.fullmatch(item)):
            raise BadLineError(number, f"{item[:30]!r} has no tag")
        return match.groups()

    return Layout(
        lambda sample: most(tagged.fullmatch(item) for line in sample for item in _items(line)),
        lambda lines, _: (_annotated(row(n, item) for item in _items(line)) for n, line in lines),
    )


def _separated(marks: str) -> Layout:
    mark = f"[{marks}]"
    # Where a space follows the mark, a word may hold it. Anywhere, a word may be the mark.
    spaced_word = re.compile(rf"(?:^{mark}\s+)?(\S+?)(?:\s*{mark})?(?:\s+|$)")
    tight_word = re.compile(rf"([^{marks}\s]+|{mark}(?={mark})){mark}?")

    def count(between: str, sample: Sample) -> int:
        return len(re.findall(f"{HAN.pattern}{between}(?={HAN.pattern})", "\n".join(sample)))

    def read(lines: Lines, sample: Sample) -> Iterator[Annotated]:
        is_spaced = count(f" *{mark} +", sample) > count(mark, sample)
        word = spaced_word if is_spaced else tight_word
        return (_plain(word.findall(line.strip())) for _, line in lines)

    return Layout(lambda sample: count(f" *{mark} *", sample) > count(r"[^\S\n]+", sample), read)


def _fits_bmes(sample: Sample) -> bool:
    rows = list(map(_CHARACTER_ROW.fullmatch, sample))
    return most(rows) and all(len(HAN.findall(row[1])) < 2 for row in rows if row)


def _read_bmes(lines: Lines, sample: Sample) -> Iterator[Annotated]:
    used = {row[2].upper() for row in map(_CHARACTER_ROW.fullmatch, sample) if row}
    # With B and I alone, a word may end at either. With S, not at B. With E, only at E or S.
    unfinished = "BMI" if used & {"M", "E"} else "B" if "S" in used else ""
    for block in _blocks(lines):
        words: list[list[str]] = []
        last = "S"
        for number, line in block:
            if not (row := _CHARACTER_ROW.fullmatch(line.strip())):
                raise BadLineError(number, "expected a character and one of B, M, I, E and S")
            tag = row[2].upper()
            if tag == "O":
                raise BadLineError(number, "the tag O belongs to named entities, not to words")
            if tag in "BS":
                if last in unfinished:
                    raise BadLineError(number, f"the tag {tag} cannot stand inside a word")
                words.append([])
            elif last in "ES":
                raise BadLineError(number, f"the tag {tag} cannot stand at the start of a word")
            words[-1].append(row[1])
            last = tag
        if last in unfinished:
            raise BadLineError(number, "the sentence ends inside a word")
        yield _plain(list(map("".join, words)))


def _conll_fields(line: str) -> list[str]:
    return [field.strip() for field in line.strip().split("\t" if "\t" in line.strip() else None)]


def _fits_conll(sample: Sample) -> bool:
    def is_row(index: str, word: str = "", lemma_or_tag: str = "", *rest: str) -> bool:
        is_one_word = len(word.split()) == 1 and (lemma_or_tag in word or lemma_or_tag.isascii())
        return is_one_word and bool(_CONLL_ID.fullmatch(index))

    rows = [_conll_fields(line) for line in sample if not line.startswith("#")]
    return any(row[0] == "1" for row in rows) and most(is_row(*row) for row in rows)


def _read_conll(lines: Lines, sample: Sample) -> Iterator[Annotated]:
    for block in _blocks(lines):
        rows: list[list[str]] = []
        last = -1
        for number, line in block:
            if line.startswith("#") and not _SPREADSHEET_ERROR.match(line):
                continue
            index, *fields = _conll_fields(line)
            if not fields or not _CONLL_ID.fullmatch(index):
                raise BadLineError(number, "expected a number, a tab and a word")
            if index.isdigit():  # ranges and empty nodes are not words of the text
                if int(index) <= last:  # a spreadsheet may have dropped the blank line
                    yield _conll_sentence(rows)
                    rows = []
                rows += [[index, word, *fields[1:]] for word in fields[0].split()]
                last = int(index)
        yield _conll_sentence(rows)


def _conll_sentence(rows: list[list[str]]) -> Annotated:
    """With its tree, if each word has a head."""
    record = _annotated((r[1], r[4], r[3]) if len(r) > 4 else (r[1], "_", "_") for r in rows)
    places = {row[0]: at for at, row in enumerate(rows)}
    if not rows or not all(len(r) > 7 and (r[6] in places or r[6] == "0") for r in rows):
        return record
    heads = [at if row[6] == "0" else places[row[6]] for at, row in enumerate(rows)]
    return record._replace(heads=heads, deps=[row[7] for row in rows])


def _fits_columns(sample: Sample) -> bool:
    # A line of English words is no row, though it has a row's shape.
    rows = [_WORD_ROW.fullmatch(line) for line in sample]
    return most(row and not row[1].isascii() for row in rows)


def _read_columns(lines: Lines, sample: Sample) -> Iterator[Annotated]:
    has_tags = most(len(line.split()) > 1 for line in sample)

    def fields(number: int, line: str) -> tuple[str, ...]:
        row = _WORD_ROW.fullmatch(line)
        if not row or has_tags != (row[1] != line):
            raise BadLineError(number, "expected one word" + " and its tags" * has_tags)
        return row.groups()

    return (_annotated(fields(n, line.strip()) for n, line in block) for block in _blocks(lines))


def _fits_jsonl(sample: Sample) -> bool:
    return sample[0] in ("[", "{") or most(map(_JSON_START.match, sample))


def _read_jsonl(lines: Lines, sample: Sample) -> Iterator[Annotated]:
    for number, line in lines:
        if not line.strip():
            continue
        try:
            record = _from_json(json.loads(line))
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            raise BadLineError(
                number,
                'expected a JSON list of words, or an object with one in "tokens", with '
                '"sentences", or with a "text" and its "entities" as [start, end, label]',
            ) from None
        if sum(map(len, record.words or ())) > len(record.text):
            raise BadLineError(number, "the tokens overlap, as search terms do")
        if not all(0 <= start < end <= len(record.text) for start, end, _ in record.entities or ()):
            raise BadLineError(number, "an entity lies outside the text")
        yield record


def _from_json(value: Any) -> Annotated:
    given = value if isinstance(value, dict) else {"tokens": value}
    tokens, sentences = given.get("tokens", given.get("words")), given.get("sentences")
    parts = next(p for p in (tokens, sentences, given.get("entities"), "") if p is not None)
    if not isinstance(parts, list):
        raise TypeError
    words = entities = spans = None
    if tokens is not None:
        words = " ".join(t["text"] if isinstance(t, dict) else t for t in tokens).split()
    text = given["text"] if isinstance(given.get("text"), str) else "".join(words or parts)
    if "entities" in given:
        entities = [(int(start), int(end), str(label)) for start, end, label in given["entities"]]
    if sentences is not None:
        spans, end = [], 0
        for sentence in filter(None, map(str.strip, sentences)):
            start = text.index(sentence, end)
            spans.append((start, end := start + len(sentence)))
    return Annotated(text, words, entities=entities, sentences=spans)


def _fits_words(sample: Sample) -> bool:
    return any(len(line.split()) > 1 for line in sample)


# A file has the first layout that fits.
LAYOUTS = {
    "jsonl": Layout(_fits_jsonl, _read_jsonl),
    "bmes": Layout(_fits_bmes, _read_bmes, is_vertical=True),
    "conll": Layout(_fits_conll, _read_conll, is_vertical=True),
    # People's Daily brackets compounds: [中央/n 人民/n 广播/vn 电台/n]nt
    "word/tag": _tagged(r"(?:\[(?=[^/]))?(.+)/([A-Za-z][A-Za-z0-9-]*|#)(?:\]/?[A-Za-z]*)?"),
    "word_tag": _tagged(r"(.+)_([A-Za-z][A-Za-z0-9-]*)"),
    "word/word": _separated("/／"),
    "word|word": _separated("|｜"),
    "columns": Layout(_fits_columns, _read_columns, is_vertical=True),
    "words": Layout(_fits_words, lambda lines, _: (_plain(_items(line)) for _, line in lines)),
}
