"""Telling whether a text is about computing, by the pairs of characters in it."""

import re
from collections.abc import Mapping
from itertools import repeat
from operator import add

TOPICS = ("auto", "computing", "general")
SENTENCE_END = re.compile(r"[。！？!?\r\n]")

_DECISIVE = 10.0  # the evidence of a few sentences


def computing_evidence(folded: str, weights: Mapping[str, float]) -> float:
    """Positive for computing. It adds up over the parts of a text."""
    return sum(map(weights.get, map(add, folded, folded[1:]), repeat(0.0)))


def choose_topic(evidence: float, folder_evidence: float = 0.0) -> str:
    """A document's topic: "computing", or else "auto", which leaves it to each sentence.

    The folder decides for a document that says little itself.
    """
    prior = 1.5 * _DECISIVE if folder_evidence > _DECISIVE else 0.0
    return "computing" if evidence + prior > _DECISIVE else "auto"
