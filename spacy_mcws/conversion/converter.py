"""The shipped converter, and what it shares with the paper's."""

import math
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np

from ..files.storage import pack, unpack
from . import model_file
from ._engine import Engine, Weights


class Ambiguity(NamedTuple):
    """A position with more than one Traditional form: each form and its probability, best first."""

    offset: int
    candidates: tuple[tuple[str, float], ...]


class Converter(Protocol):
    def convert(self, text: str, region: str) -> str: ...

    def alternatives(self, text: str, region: str) -> list[Ambiguity]: ...


def rank_candidates(offset: int, logits: list[tuple[str, float]]) -> Ambiguity:
    """Turn logits into probabilities. Candidates that a region spells alike become one."""
    top = max(logit for _, logit in logits)
    odds: dict[str, float] = {}
    for form, logit in logits:
        odds[form] = odds.get(form, 0.0) + math.exp(logit - top)
    total = sum(odds.values())
    ranked = sorted(odds.items(), key=lambda item: -item[1])
    return Ambiguity(offset, tuple((form, value / total) for form, value in ranked))


class ContextConverter:
    """Picks each character by a classifier over its context. Immutable, and so thread-safe."""

    def __init__(self, file: bytes | Path) -> None:
        self._stored = unpack(model_file.KIND, model_file.VERSION, file)
        self._engine = Engine(model_file.expand_arrays(self._stored[0]))
        # How much likelier it is that a span is in one word than astride two, in eighths of a nat.
        self.lead = self._engine.lead

    @property
    def data(self) -> bytes:
        """What its file holds."""
        return pack(model_file.KIND, model_file.VERSION, *self._stored)

    def __reduce__(self) -> tuple[type, tuple[bytes]]:
        return type(self), (self.data,)

    def convert(self, text: str, region: str) -> str:
        return self._engine.convert(text, model_file.REGIONS.index(region))

    def alternatives(self, text: str, region: str) -> list[Ambiguity]:
        converted = self.convert(text, region)
        ranked = (
            rank_candidates(offset, _led_by(converted[offset], logits))
            for offset, logits in self._engine.score(text, model_file.REGIONS.index(region))
        )
        return [ambiguity for ambiguity in ranked if len(ambiguity.candidates) > 1]

    def features(self, text: str, offsets: list[int]) -> list[list[str]]:
        """The names of the local features at each of these offsets, which ascend."""
        hashes = self._engine.gather(text, np.array(offsets, dtype=np.int64))["features"]
        rows = (hashes[:, : model_file.N_LOCAL_FEATURES] >> 24).tolist()
        return [[f"{feature:x}" for feature in row] for row in rows]

    def weigh(self, text: str, offset: int, weights: Weights) -> float:
        """The sum of the weights of those features. Their keys are the names, read as numbers."""
        return self._engine.weigh(text, offset, weights)

    def cut(self, text: str) -> list[str]:
        """The likeliest cut into the dictionaries' words. They join to the text."""
        return self._engine.cut(text)


def _led_by(chosen: str, logits: list[tuple[str, float]]) -> list[tuple[str, float]]:
    """Where a shortcut overruled the scores, its form still comes first, by a hair."""
    leader, top = max(logits, key=lambda item: item[1])
    if leader == chosen:
        return logits
    return [(form, top + 0.01 if form == chosen else logit) for form, logit in logits]
