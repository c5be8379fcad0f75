"""Texts in, gaps out: rules and user words, an engine's scores, then the decoder."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from .errors import check_choice
from .model import Model
from .text._gaps import force_words, viterbi
from .text._tables import HashTable
from .text.rules import constrain
from .text.user_words import WordTables

# The network scores a long text in windows, each with context on both sides. The decoder sees all
# the scores at once, so nothing is forced at a window's edge.
WINDOW = 1024
MARGIN = 32


class Engine(Protocol):
    def emit(
        self, texts: Sequence[str], criteria: Sequence[int], hints: HashTable | None
    ) -> list[np.ndarray]:
        """For each text, none of them empty, float32 scores: criteria × characters × tags."""


class Segmenter:
    def __init__(self, model: Model, engine: Engine) -> None:
        self.model, self.engine = model, engine
        self._transitions = [model.weights.transitions(i) for i in range(len(model.criteria))]

    def segment(
        self, texts: Sequence[str], criteria: Sequence[str], words: WordTables
    ) -> list[list[bytearray]]:
        """For each text, its gaps under each criterion."""
        for name in criteria:
            check_choice("criterion", name, self.model.criteria)
        indices = [self.model.criteria.index(name) for name in criteria]
        windows = [
            text[max(start - MARGIN, 0) : start + WINDOW + MARGIN]
            for text in texts
            for start in range(0, len(text), WINDOW)
        ]
        scores = iter(self.engine.emit(windows, indices, words.hints))
        results = []
        for text in texts:
            if 0 < len(text) <= WINDOW:
                emissions = next(scores)
            else:
                emissions = np.empty((len(indices), len(text), 4), dtype=np.float32)
                for start in range(0, len(text), WINDOW):
                    skip = min(start, MARGIN)
                    emissions[:, start : start + WINDOW] = next(scores)[:, skip : skip + WINDOW]
            constraints = constrain(text)
            if words.forced is not None:
                canonical = self.model.vocabulary.alphabet.canonical
                force_words(text, constraints, words.forced, canonical)
            results.append(
                [
                    viterbi(emissions[row], self._transitions[index], constraints)
                    for row, index in enumerate(indices)
                ]
            )
        return results
