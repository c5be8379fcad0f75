"""A region's own words and quotation marks."""

import re
from collections.abc import Iterator, Mapping

from .matching import LINE, Accept, Boundaries, Matcher
from .phrases import HAN
from .regional import Tables
from .simplifier import Simplifier

Swap = tuple[int, int, str]  # a span, and what is written in its place

_TOPIC_REACH = 40
_CORNERS = dict(zip("“”‘’", "「」『』", strict=True))
# Not an apostrophe, as in don’t.
_QUOTE = re.compile("[“”]|(?<![A-Za-z])[‘’]|[‘’](?![A-Za-z])")


class Vocabulary:
    """Our swaps and the user's. Terms match in either script."""

    def __init__(
        self, tables: Tables, simplifier: Simplifier, region: str, glossary: Mapping[str, str]
    ) -> None:
        self._fold = simplifier.fold
        self._computing = tables.computing
        self._thresholds = tables.thresholds[region]
        self._ours = tables.vocabulary[region]
        self._users = {simplifier.fold(term): to for term, to in glossary.items()}
        self._exact = glossary
        self._our_matcher, self._users_matcher = Matcher(self._ours), Matcher(self._users)

    def users_swaps(self, text: str, boundaries: Boundaries, is_free: Accept) -> Iterator[Swap]:
        def accept(start: int, end: int) -> bool:
            return is_free(start, end) and boundaries.are_whole_words(start, end)

        folded = self._fold(text) if self._users else ""
        for start, end in self._users_matcher.find(folded, accept):
            yield start, end, self._exact.get(text[start:end]) or self._users[folded[start:end]]

    def our_swaps(self, text: str, boundaries: Boundaries, is_free: Accept) -> Iterator[Swap]:
        folded = self._fold(text)

        def accept(start: int, end: int) -> bool:
            # Two characters often meet by chance, as 在 and 线 do in 在线上: they must be one word.
            is_split = end - start == 2 and start + 1 in boundaries
            if is_split or not (is_free(start, end) and boundaries.are_whole_words(start, end)):
                return False
            threshold = self._thresholds.get(folded[start:end])
            if threshold is None:
                return True
            first, last = boundaries.line(start)
            around = folded[max(start - _TOPIC_REACH, first) : min(end + _TOPIC_REACH, last)]
            return self._evidence_of_computing(around) > threshold

        for start, end in self._our_matcher.find(folded, accept):
            yield start, end, self._ours[folded[start:end]]

    def _evidence_of_computing(self, text: str) -> float:
        return sum(self._computing.get(text[i : i + 2], 0.0) for i in range(len(text) - 1))


def corner_quotes(text: str) -> Iterator[Swap]:
    """“ ” and ‘ ’ become 「 」 and 『 』, in lines that have Han."""
    for line in LINE.finditer(text):
        if not HAN.search(line[0]):
            continue
        opened = dict.fromkeys("”’", 0)
        for match in _QUOTE.finditer(text, *line.span()):
            mark, start = match[0], match.start()
            if mark not in opened:
                opened["”" if mark == "“" else "’"] += 1
            elif opened[mark]:
                opened[mark] -= 1
            elif text[start - 1 : start].isascii() and text[start - 1 : start].isalnum():
                continue  # inches, or a possessive
            yield start, start + 1, _CORNERS[mark]
