"""Asking where a text's words begin and end, to tell whether a listed string is meant."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Protocol, cast, runtime_checkable

from ..files.lines import MAX_WORD_LENGTH
from .converter import ContextConverter

Cut = Callable[[str], list[str]]  # a text's words, which join back to it
Accept = Callable[[int, int], bool]
Swap = tuple[int, int, str]  # a span, and what is written in its place

LINE = re.compile(r"[^\r\n]+")

_BLOCK = 512
_MARGIN = 32
_NEAR = 8
_LEAST_LEAD, _LIKELY_LEAD, _SURE_LEAD = -16, 4, 32


@runtime_checkable
class TakesWords(Protocol):
    def cut_with(self, text: str, word: str) -> list[str]:
        """As a `Cut` would, if the user had added this word."""


class Boundaries:
    """The word boundaries of a text. Only the parts that are asked about are cut."""

    def __init__(self, text: str, cut: Cut) -> None:
        self._text, self._cut = text, cut
        self._blocks: dict[int, set[int]] = {}

    def __contains__(self, offset: int) -> bool:
        first, last = self.line(offset)
        if not first < offset < last:
            return True
        block = offset - (offset - first) % _BLOCK
        if block not in self._blocks:
            start = max(block - _MARGIN, first)
            words = self._cut(self._text[start : min(block + _BLOCK + _MARGIN, last)])
            self._blocks[block] = set(accumulate(map(len, words), initial=start))
        return offset in self._blocks[block]

    def line(self, offset: int) -> tuple[int, int]:
        """The start and end of the last line that starts at or before the offset."""
        return self._lines[bisect_right(self._lines, (offset, len(self._text))) - 1]

    def are_whole_words(self, start: int, end: int) -> bool:
        return start in self and end in self

    def is_users_word(self, start: int, end: int) -> bool:
        """Whether the span would be a word if the user had added it as one."""
        term, is_whole = self._text[start:end], self.are_whole_words(start, end)
        can_ask = self._takes_words and term.isalnum() and len(term) <= MAX_WORD_LENGTH
        if not can_ask or (is_whole and self.is_within_word(start, end)):
            return is_whole
        first, last = self.line(start)
        first, last = max(start - _MARGIN, first), min(end + _MARGIN, last)
        words = cast(TakesWords, self._cut).cut_with(self._text[first:last], term)
        return (start, end) in pairwise(accumulate(map(len, words), initial=first))

    def is_within_word(self, start: int, end: int) -> bool:
        return not any(offset in self for offset in range(start + 1, end))

    def fits(self, start: int, end: int) -> bool:
        """False if the span takes part of one word and runs on into another."""
        return self.is_within_word(start, end) or self.are_whole_words(start, end)

    @cached_property
    def _takes_words(self) -> bool:
        return isinstance(self._cut, TakesWords)

    @cached_property
    def _lines(self) -> list[tuple[int, int]]:
        return [(0, 0), *(match.span() for match in LINE.finditer(self._text))]


class WordJudge:
    """Whether a listed term is meant where it stands.

    The converter's dictionary is quick and settles most. The segmenter is asked about the rest.
    """

    def __init__(self, cut: Cut, model: ContextConverter | None) -> None:
        self.cut, self.model = cut, model

    def fits(
        self, text: str, start: int, end: int, as_one: bool = False, is_likely: bool = False
    ) -> bool:
        """False if the span takes part of one word and runs on into another.

        Unless it must be `as_one`, it may be several whole words.
        A term `is_likely` in a text on its topic.
        """
        lead = self.model.lead(text, start, end, as_one) if self.model else 0
        if not _LEAST_LEAD < lead < (_LIKELY_LEAD if is_likely else _SURE_LEAD):
            return lead > 0
        edges = _edges_near(self.cut, text, start, end)
        is_phrase = start in edges and end in edges and not as_one
        return is_phrase or edges.isdisjoint(range(start + 1, end))

    def is_whole(self, text: str, start: int, end: int) -> bool:
        """Whether it is no part of a longer word either."""
        edges = _edges_near(self.cut, text, start, end)
        is_one = end - start != 2 or start + 1 not in edges
        return start in edges and end in edges and is_one

    def starts_word(self, text: str, offset: int) -> bool:
        """By both opinions: 张 starts none in 一张图像."""
        cuts = [self.model.cut, self.cut] if self.model else [self.cut]
        return all(offset in _edges_near(cut, text, offset, offset + 1) for cut in cuts)


def _edges_near(cut: Cut, text: str, start: int, end: int) -> set[int]:
    first = max(start - _NEAR, 0)
    return set(accumulate(map(len, cut(text[first : end + _NEAR])), initial=first))


def leftmost_longest(spans: Iterable[tuple[int, int]], accept: Accept) -> Iterator[tuple[int, int]]:
    done = 0
    for start, end in spans:
        if start >= done and accept(start, end):
            yield start, end
            done = end


def overwrite(text: str, parts: Iterable[tuple[int, str]]) -> str:
    """The text with each part written over it from its offset. The parts come in order."""
    pieces = []
    done = 0
    for start, part in parts:
        pieces += [text[done:start], part]
        done = start + len(part)
    return "".join([*pieces, text[done:]])
