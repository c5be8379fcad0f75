"""The files of `--phrases` and `--glossary`."""

from collections.abc import Callable
from pathlib import Path

from ..conversion.model_file import REGIONS
from ..conversion.normalizer import TextNormalizer
from ..conversion.phrases import check_phrase, check_term
from ..errors import McwsError
from ..files.lines import read_lines
from ..files.lists import MAX_LINE_LENGTH, Pair, line_error, read_pairs
from .streams import check_file

Lines = list[tuple[int, Pair]]


def add_phrases(normalizer: TextNormalizer, path: Path, encoding: str) -> None:
    lines = _read(path, encoding)
    _check_order(lines, path, normalizer)
    normalizer.add_phrases(_entries(lines, path, check_phrase))


def add_glossary(normalizer: TextNormalizer, path: Path, encoding: str, locale: str) -> None:
    lines = _read(path, encoding)
    if locale != "cn":
        _check_order(lines, path, normalizer)
    elif sum(_leaning(pair, normalizer) for _, pair in lines) > 0:
        # The same file serves the other direction. Of terms that share a form, the first is taken.
        flipped = {
            written: (number, Pair(written, term)) for number, (term, written) in lines[::-1]
        }
        lines = list(flipped.values())
    normalizer.add_glossary(_entries(lines, path, check_term), locale)


def _read(path: Path, encoding: str) -> Lines:
    check_file(path)
    return read_pairs(read_lines(path, encoding, MAX_LINE_LENGTH), str(path))


def _entries(lines: Lines, path: Path, check: Callable[[str, str], None]) -> dict[str, str]:
    entries: dict[str, str] = {}
    for number, (term, written) in lines:
        try:
            check(term, written)
            if entries.setdefault(term, written) != written:
                raise McwsError(f"an earlier line gives {entries[term]} for {term}. Keep one.")
        except McwsError as error:
            raise line_error(str(path), number, error) from None
    return entries


def _check_order(lines: Lines, path: Path, normalizer: TextNormalizer) -> None:
    for number, pair in lines:
        # One stray character does not make a column Simplified.
        if normalizer.simplify(pair.written) == pair.written and _order(pair, normalizer) < 0:
            problem = "the columns are swapped: the Simplified one comes first."
            raise line_error(str(path), number, problem)


def _order(pair: Pair, normalizer: TextNormalizer) -> int:
    """1 if only the first column is Simplified, -1 if only the second is, and else 0."""
    return _has_simplified(pair.term, normalizer) - _has_simplified(pair.written, normalizer)


def _leaning(pair: Pair, normalizer: TextNormalizer) -> int:
    """As `_order`, but a column that is plainly Traditional counts too."""
    first, second = (normalizer.simplify(text) != text for text in pair)
    return _order(pair, normalizer) + second - first


def _has_simplified(text: str, normalizer: TextNormalizer) -> bool:
    """Whether some character is right in neither region, in any sense."""
    converter, right = normalizer.rewriter.converter, set()
    for region in REGIONS:
        converted = converter.convert(text, region)
        right |= {i for i, char in enumerate(text) if converted[i] == char}
        for offset, candidates in converter.alternatives(text, region):
            if text[offset] in dict(candidates):
                right.add(offset)
    return len(right) < len(text)
