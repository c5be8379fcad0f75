"""Aligning the phrases of translated messages, by competitive linking (Melamed 2000)."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ....conversion.matching import Cut
from ....conversion.model_file import REGIONS
from ....conversion.phrases import HAN_RANGES
from ..texts import Catalog

_MOST_WORDS = 3
_LONGEST = 6
# Phrases of several words on both sides count for less, so that their parts are linked first.
_SHARE_PER_WORD = 0.8
_GAIN_PER_CHARACTER = 0.02  # 自订 and 订 may meet 自定义 equally often
_SAME_BONUS = 0.3
_LEAST_SCORE = 0.1
_REACH = 5
_HAN_RUN = re.compile(f"[{HAN_RANGES}]+")


class _Phrase(NamedTuple):
    start: int
    end: int
    number: int
    n_words: int


@dataclass
class Links:
    """What one catalog's translators write."""

    # For each term, its words. A term that finds no partner has "".
    words: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    # For each word, how often it stands for any term, and how it is spelled unfolded.
    totals: Counter[str] = field(default_factory=Counter)
    spellings: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    _seen: set[tuple[str, str]] = field(default_factory=set)

    def add(self, message: str, at: slice, translation: str, to: slice, spelled: str) -> None:
        """A stock phrase counts once, since all its words meet as often as the right ones."""
        term, word = message[at], translation[to]
        context = message[max(0, at.start - _REACH) : at.stop + _REACH]
        if term and (term, context) not in self._seen:
            self._seen.add((term, context))
            self.totals[word] += 1
            self.spellings[word][spelled[to]] += 1
            self.words[term][term if term in translation and term not in word else word] += 1


def link_phrases(
    catalog: Catalog, fold: Mapping[int, str], cut: Cut
) -> dict[tuple[str, str], Links]:
    """The links from the mainland to each region and back, by their origin and their end."""
    links = {}
    for region in REGIONS:
        there, back = links["cn", region], links[region, "cn"] = Links(), Links()
        pairs = [(message["cn"], message[region]) for message in catalog if region in message]
        folded = [(a.translate(fold), b.translate(fold)) for a, b in pairs]
        for written, (a, b), spans in zip(pairs, folded, align(folded, cut), strict=True):
            for in_a, in_b in spans:
                there.add(a, in_a, b, in_b, written[1])
                back.add(b, in_b, a, in_a, written[0])
    return links


def align(pairs: Sequence[tuple[str, str]], cut: Cut) -> Iterator[list[tuple[slice, slice]]]:
    """The linked spans of each pair of messages, which are folded to one script.

    Two phrases score by how often they share a pair (Dice), and the best that are free are linked.
    A word that finds no partner is linked to an empty span.
    """
    numbers: dict[str, int] = {}
    sides = [[_phrases(pair[side], cut, numbers) for pair in pairs] for side in (0, 1)]
    first, second = (_occurrences(side, len(numbers)) for side in sides)
    together = (first.T @ second).tocoo()
    rows, columns = together.coords
    # Less one, since any two rare phrases meet once.
    dice = 2 * (together.data - 1) / (first.sum(0)[rows] + second.sum(0)[columns])
    dice += _SAME_BONUS * (rows == columns)
    good = dice >= _LEAST_SCORE
    keys = zip(rows[good].tolist(), columns[good].tolist(), strict=True)
    scores = dict(zip(keys, dice[good].tolist(), strict=True))
    for ones, others in zip(*sides, strict=True):
        candidates = [
            (score * _weight(a, b), a, b)
            for a in ones
            for b in others
            if (score := scores.get((a.number, b.number)))
        ]
        links = []
        taken: tuple[set[int], set[int]] = set(), set()
        for _, a, b in sorted(candidates, key=lambda candidate: -candidate[0]):
            spans = range(a.start, a.end), range(b.start, b.end)
            if all(map(set.isdisjoint, taken, spans)):
                taken[0].update(spans[0])
                taken[1].update(spans[1])
                links.append((slice(a.start, a.end), slice(b.start, b.end)))
        links += [(span, slice(0, 0)) for span in _free_words(ones, taken[0])]
        yield links + [(slice(0, 0), span) for span in _free_words(others, taken[1])]


def _free_words(phrases: list[_Phrase], taken: set[int]) -> list[slice]:
    return [slice(*p[:2]) for p in phrases if p.n_words == 1 and taken.isdisjoint(range(*p[:2]))]


def _weight(a: _Phrase, b: _Phrase) -> float:
    length = a.end - a.start + b.end - b.start
    return _SHARE_PER_WORD ** min(a.n_words, b.n_words) * (1 + _GAIN_PER_CHARACTER * length)


def _phrases(text: str, cut: Cut, numbers: dict[str, int]) -> list[_Phrase]:
    phrases = []
    for run in _HAN_RUN.finditer(text):
        edges = list(accumulate(map(len, cut(run[0])), initial=run.start()))
        for i, start in enumerate(edges):
            for more, end in enumerate(edges[i + 1 : i + 1 + _MOST_WORDS]):
                if end - start <= _LONGEST:
                    number = numbers.setdefault(text[start:end], len(numbers))
                    phrases.append(_Phrase(start, end, number, more + 1))
    return phrases


def _occurrences(messages: list[list[_Phrase]], n_phrases: int) -> csr_array:
    """Whether each message has each phrase."""
    cells = {(row, phrase.number) for row, phrases in enumerate(messages) for phrase in phrases}
    places = tuple(np.array(sorted(cells), dtype=np.int32).reshape(-1, 2).T)
    return csr_array((np.ones(len(cells), dtype=np.float32), places), (len(messages), n_phrases))
