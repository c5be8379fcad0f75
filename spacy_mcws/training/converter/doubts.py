"""Choosing the places in Simplified text that are worth a teacher's time."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from ...conversion.converter import ContextConverter
from ..data.held_out import HeldOut

# The characters whose forms differ in sense. Between 布 and 佈, or 周 and 週, writers choose by
# habit, and a teacher would only pass on its own. BERT has read too few 睏 to choose it over 困.
SENSE_CHARACTERS = (
    "面干发只出冲卷松表系脏胡须游里谷签斗姜喂后几丑准别扎舍郁钟制复咸卤折刮历致获仆曲御丰并酸"
)

_REACH = 12  # as far as the converter's features look
_TEACHER_REACH = 6
_LEAST_DOUBT = 0.002
_MOST_ALIKE = 4
_SENTENCE_END = re.compile(r"(?<=[。！？!?；])")


class Doubt(NamedTuple):
    """A character in its Simplified context, and the shorter Traditional one for the teacher."""

    before: str
    char: str
    after: str
    left: str
    forms: str
    right: str


def select_doubts(
    texts: Iterable[list[str]], scout: ContextConverter, held_out: HeldOut, n_doubts: int, seed: int
) -> list[Doubt]:
    """A sample that favours what the scout is unsure of, and the rarer characters.

    It is in order of priority, so any first part of it is such a sample too.
    """
    found: dict[str, list[tuple[float, str, int, str]]] = defaultdict(list)
    for lines in texts:
        for line in lines:
            for offset, candidates in scout.alternatives(line, "tw", among=SENSE_CHARACTERS):
                if (doubt := 1 - candidates[0][1]) >= _LEAST_DOUBT:
                    forms = "".join(sorted(form for form, _ in candidates))
                    found[line[offset]].append((doubt**0.7, line, offset, forms))
    random = Random(seed)
    ranked: list[tuple[float, str, int, str]] = []
    for places in found.values():
        scale = math.sqrt(sum(weight for weight, *_ in places))
        ranked += [(random.expovariate(place[0] / scale), *place[1:]) for place in places]
    doubts = _distinct(((line, at, forms) for _, line, at, forms in sorted(ranked)), held_out)
    return [_doubt(*place, scout) for place, _ in zip(doubts, range(n_doubts), strict=False)]


def _distinct(
    places: Iterable[tuple[str, int, str]], held_out: HeldOut
) -> Iterator[tuple[str, int, str]]:
    seen: Counter[str] = Counter()
    for line, offset, forms in places:
        near, far = (line[max(0, offset - reach) : offset + reach + 1] for reach in (1, 3))
        if seen[near] < _MOST_ALIKE and not seen[far] and line not in held_out:
            seen.update((near, far))
            yield line, offset, forms


def _doubt(line: str, offset: int, forms: str, scout: ContextConverter) -> Doubt:
    before, after = line[max(0, offset - _REACH) : offset], line[offset + 1 : offset + 1 + _REACH]
    converted = scout.convert(before + line[offset] + after, "tw")
    left = _SENTENCE_END.split(converted[: len(before)][-_TEACHER_REACH:])[-1]
    right = _SENTENCE_END.split(converted[len(before) + 1 :][:_TEACHER_REACH])[0]
    return Doubt(before, line[offset], after, left, forms, right)
