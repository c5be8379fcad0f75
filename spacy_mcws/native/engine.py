"""The native engine, as the segmenter and the tagger see it."""

import os
from collections.abc import Sequence
from functools import cache

import numpy as np

from ..errors import check_choice
from ..model.saved import Model
from ..text._tables import HashTable
from ._network import KERNELS, Runner
from .layout import Layout


class NativeEngine:
    """Runs the fastest kernel that the CPU has, or the one that MCWS_KERNEL names."""

    def __init__(self, model: Model) -> None:
        self.kernel_name = os.environ.get("MCWS_KERNEL") or next(iter(KERNELS))
        check_choice("MCWS_KERNEL for this CPU,", self.kernel_name, tuple(KERNELS))
        layout = Layout(model.weights)
        self._runner = Runner(layout.trunk, model.vocabulary.featurizer, KERNELS[self.kernel_name])
        self._head = cache(layout.head)

    def emit(
        self, texts: Sequence[str], criteria: Sequence[int], hints: HashTable | None
    ) -> list[np.ndarray]:
        return self._runner.emit(tuple(texts), tuple(map(self._head, criteria)), hints)

    def decode(
        self, text: str, criterion: int, hints: HashTable | None, constraints: bytearray
    ) -> bytearray:
        return self._runner.decode(text, self._head(criterion), hints, constraints)

    def score(self, text: str, gaps: bytes) -> np.ndarray:
        """For a tagger's network, which is told the words: characters × labels."""
        return self._runner.score(text, self._head(0), gaps)
