"""A region's own words and quotation marks."""

import re
from collections.abc import Iterator

from .matching import LINE, Accept, Boundaries, Matcher
from .phrases import HAN
from .regional import Tables
from .topics import SENTENCE_END, choose_topic, computing_evidence

Swap = tuple[int, int, str]  # a span, and what is written in its place

_SENTENCE_REACH = 40
_CORNERS = dict(zip("“”‘’", "「」『』", strict=True))
_CURLY = {corner: curly for curly, corner in _CORNERS.items()}
_CORNER = re.compile("[「」『』]")
# Not an apostrophe, as in don’t.
_QUOTE = re.compile("[“”]|(?<![A-Za-z])[‘’]|[‘’](?![A-Za-z])")


class Vocabulary:
    """Finds the terms of the regional tables, in either script."""

    def __init__(self, tables: Tables, region: str) -> None:
        self._tables = tables
        self._words = tables.vocabulary[region]
        self._thresholds = tables.thresholds[region]
        self._compounding = set(tables.compounding.get(region, ()))
        self._matcher = Matcher(self._words)

    def swaps(
        self,
        folded: str,
        topic: str,
        boundaries: Boundaries,
        by_dictionary: Boundaries,
        is_free: Accept,
    ) -> Iterator[Swap]:
        """`by_dictionary` is a second opinion on the segmenter's `boundaries`."""
        if topic == "auto":
            topic = choose_topic(computing_evidence(folded, self._tables.computing))

        def accept(start: int, end: int) -> bool:
            term = folded[start:end]
            threshold = self._thresholds.get(term)
            if (threshold is not None and topic == "general") or not is_free(start, end):
                return False
            if not self._is_term(term, start, end, boundaries):
                return False
            if self._follows_surname(folded, start, end, boundaries, by_dictionary):
                return False
            if topic == "computing":
                return True
            if threshold is not None:
                sentence = _sentence(folded, start, end)
                return computing_evidence(sentence, self._tables.computing) > threshold
            # With no evidence, the cut must be beyond doubt: 多|任务 and 体内|存 stay.
            is_one = len(term) > 3 or term[0].isascii() or boundaries.is_within_word(start, end)
            return is_one and by_dictionary.fits(start, end)

        for start, end in self._matcher.find(folded, accept):
            yield start, end, self._words[folded[start:end]]

    def _is_term(self, term: str, start: int, end: int, boundaries: Boundaries) -> bool:
        """Whether it is a word, the start or the end of a compound, or a phrase of whole words."""
        starts, ends = start in boundaries, end in boundaries
        if not boundaries.is_within_word(start, end):
            # Two characters often meet by chance, as 在 and 线 do in 在线上, but not U and 盘.
            return starts and ends and (len(term) > 2 or term[0].isascii())
        return (starts or ends) if term in self._compounding else (starts and ends)

    def _follows_surname(self, folded: str, start: int, end: int, *cuts: Boundaries) -> bool:
        """Whether the term may be a given name. 张 is no surname in 一张图像, which is one word."""
        return (
            end - start <= 2
            and start > 0
            and folded[start - 1] in self._tables.surnames
            and all(start - 1 in boundaries for boundaries in cuts)
        )


def _sentence(text: str, start: int, end: int) -> str:
    before = SENTENCE_END.split(text[max(start - _SENTENCE_REACH, 0) : start])[-1]
    return before + SENTENCE_END.split(text[start : end + _SENTENCE_REACH])[0]


def curly_quotes(text: str) -> Iterator[Swap]:
    return ((match.start(), match.end(), _CURLY[match[0]]) for match in _CORNER.finditer(text))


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
