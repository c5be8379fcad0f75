"""A region's own words and quotation marks."""

import re
from collections.abc import Iterator
from functools import cache

from ._scanning import Matcher, surroundings
from .matching import LINE, Accept, WordJudge
from .phrases import HAN
from .regional import Sense, Tables
from .simplifier import Simplifier
from .topics import LEAST_EVIDENCE, choose_topic, evidence_by

Swap = tuple[int, int, str]  # a span, and what is written in its place

_CUE_REACH = 12
_SENTENCE_REACH = 40
_CORNERS = dict(zip("“”‘’", "「」『』", strict=True))
_CURLY = {corner: curly for curly, corner in _CORNERS.items()}
_CORNER = re.compile("[「」『』]")
# Not an apostrophe, as in don’t.
_QUOTE = re.compile("[“”‘’](?:(?<=[“”])|(?<![A-Za-z].)|(?![A-Za-z]))")


class RegionalWords:
    """Finds the terms of one region's table, in either script."""

    def __init__(self, tables: Tables, simplifier: Simplifier, region: str) -> None:
        self._senses = tables.senses[region]
        self._matcher = Matcher(self._senses)
        self._surnames = frozenset(tables.surnames)
        self._evidence = evidence_by(tables)
        self._simplifier = simplifier
        self._is_mainland = region == "cn"
        self._own_words = {sense.word for senses in self._senses.values() for sense in senses}

    def swaps(self, text: str, topic: str, judge: WordJudge, is_free: Accept | None) -> list[Swap]:
        """Of two terms that overlap, the earlier wins, then the longer."""
        folded = self._simplifier.fold(text)
        spans = self._matcher.spans(folded)
        if not spans:
            return []
        if topic == "auto":
            topic = choose_topic(self._evidence(folded))
        leaning = self._simplifier.leaning(text) if self._is_mainland else 0
        swaps, done = [], 0
        for start, end in spans:
            if start < done or (is_free and not is_free(start, end)):
                continue
            term = folded[start:end]
            sense = self._sense(term, folded, start, end, topic)
            if sense is None or not self._is_word(sense, folded, start, end, judge):
                continue
            done = end
            if sense.word and not (self._is_mainland and self._is_own(text, start, end, leaning)):
                swaps.append((start, end, sense.word))
        return swaps

    def _sense(self, term: str, folded: str, start: int, end: int, topic: str) -> Sense | None:
        """The first of the term's rows that holds here."""
        near = None
        for sense in self._senses[term]:
            if sense.cues:
                near = near or f"。{surroundings(folded, start, end, _CUE_REACH, '_')}。"
                if not _any_cue(sense.cues).search(near):
                    continue
            least = LEAST_EVIDENCE.get(sense.topic)
            if least is None or topic == "computing":
                return sense
            if topic == "auto":
                sentence = surroundings(folded, start, end, _SENTENCE_REACH, term)
                if self._evidence(sentence) - self._evidence(term) > least:
                    return sense
        return None

    def _is_word(self, sense: Sense, folded: str, start: int, end: int, judge: WordJudge) -> bool:
        before = folded[start - 1] if start else " "
        if sense.topic == "name" or end - start == 1:
            return judge.is_whole(folded, start, end)
        if folded[start].isascii():
            is_inside = before.isascii() and before.isalnum()  # CPU盘 has no U盘
            return not is_inside and judge.fits(folded, start, end)
        if before in self._surnames and end - start == 2 and judge.starts_word(folded, start - 1):
            return False  # it may be a given name
        # Two characters often meet by chance, as 在 and 线 do in 在线上.
        return judge.fits(folded, start, end, end - start == 2)

    def _is_own(self, text: str, start: int, end: int, leaning: int) -> bool:
        """Whether the mainland wrote the term itself. Where no script shows, 文件 is its own."""
        sentence = surroundings(text, start, end, _SENTENCE_REACH, text[start:end])
        leaning = self._simplifier.leaning(sentence) or leaning
        return leaning < 0 if leaning else text[start:end] in self._own_words


@cache
def _any_cue(cues: str) -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, cues.split())))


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
