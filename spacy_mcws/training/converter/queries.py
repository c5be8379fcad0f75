"""Uncertainty sampling: choosing the characters that are worth the teacher's time."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from ...conversion.converter import ContextConverter

_REACH = 12  # as far as the converter's features look
_TEACHER_REACH = 6
_LEAST_UNCERTAINTY = 0.002
_MOST_ALIKE = 4
_SENTENCE_END = re.compile(r"(?<=[。！？!?；])")


class Query(NamedTuple):
    text: str  # Simplified
    offset: int
    left: str  # the teacher's shorter context, in Traditional
    right: str
    priors: dict[str, float]  # the baseline's log probability of each form
    answer: str  # empty if the text was Simplified to begin with


def select_queries(
    lines: Iterable[tuple[str, str]], baseline: ContextConverter, among: str, n: int, seed: int
) -> list[Query]:
    """A sample that favours what the baseline is unsure of, and the rarer characters.

    Each line comes with its Traditional original, or with "". The sample is in order of priority,
    so any first part of it is such a sample too.
    """
    found = defaultdict(list)
    for line, original in lines:
        for offset, candidates in baseline.alternatives(line, "tw", among):
            probs, answer = dict(candidates), original[offset : offset + 1]
            uncertainty = 1 - candidates[0][1]
            if uncertainty >= _LEAST_UNCERTAINTY and answer in ("", *probs):
                found[line[offset]].append((uncertainty**0.7, line, offset, answer, probs))
    random = Random(seed)
    ranked = []
    for places in found.values():
        scale = math.sqrt(sum(place[0] for place in places))
        ranked += [(random.expovariate(place[0] / scale), place) for place in places]

    queries: list[Query] = []
    seen: Counter[str] = Counter()
    for _, (_, line, offset, answer, probs) in sorted(ranked, key=lambda item: item[0]):
        near, far = (line[max(0, offset - reach) : offset + reach + 1] for reach in (1, 3))
        if len(queries) < n and seen[near] < _MOST_ALIKE and not seen[far]:
            seen.update((near, far))
            text, at = line[max(0, offset - _REACH) : offset + 1 + _REACH], min(offset, _REACH)
            converted = baseline.convert(text, "tw")
            left = _SENTENCE_END.split(converted[:at][-_TEACHER_REACH:])[-1]
            right = _SENTENCE_END.split(converted[at + 1 :][:_TEACHER_REACH])[0]
            priors = {form: round(math.log(prob + 1e-6), 2) for form, prob in probs.items()}
            queries.append(Query(text, at, left, right, priors, answer))
    return queries
