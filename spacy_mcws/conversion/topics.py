"""Telling whether a text is about computing, by the pairs of characters in it."""

from collections.abc import Callable
from functools import lru_cache

from ._engine import Weights, hash_text
from .regional import Tables

TOPICS = ("auto", "computing", "general")
# What the rest of a sentence must give, by the topic of a term's row.
LEAST_EVIDENCE = {"computing": 1.5, "jargon": 5.0}

_DECISIVE = 10.0  # the evidence of a few sentences


@lru_cache(maxsize=8)
def evidence_by(tables: Tables) -> Callable[[str], float]:
    """For a folded text, what is positive for computing, and adds up over the text's parts."""
    return Weights({hash_text(pair): w for pair, w in tables.computing.items()}).of_pairs


def choose_topic(evidence: float, folder_evidence: float = 0.0) -> str:
    """A document's topic: "computing", or else "auto", which leaves it to each sentence.

    The folder decides for a short document, but never against that document's own evidence.
    """
    least = 0.0 if folder_evidence > _DECISIVE else _DECISIVE
    return "computing" if evidence > least else "auto"
