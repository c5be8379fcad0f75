"""The native engine, as the segmenter, the tagger and the parser see it."""

import os
from collections.abc import Sequence
from functools import cache

import numpy as np

from ..errors import check_choice
from ..files.storage import Arrays
from ..model.saved import Model
from ..text._tables import HashTable
from ._network import KERNELS, LAYOUT, Runner, WordRunner
from .layout import RowLayout, word_head


def kernel_name() -> str:
    """The fastest that the CPU has, or the one that MCWS_KERNEL names."""
    name = os.environ.get("MCWS_KERNEL") or next(iter(KERNELS))
    check_choice("MCWS_KERNEL for this CPU,", name, tuple(KERNELS))
    return name


class NativeEngine:
    def __init__(self, model: Model) -> None:
        self.kernel_name = kernel_name()
        layout = RowLayout(model.weights)
        self._top = layout.top
        self.state_width = layout.top.width + model.weights.architecture.bigram_width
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

    def score(
        self, text: str, gaps: bytes, with_states: bool = False
    ) -> tuple[np.ndarray, bytearray]:
        """For a tagger, which is told the words: characters × labels, and each word's state."""
        start, width = self._top.start, self._top.width * with_states
        return self._runner.score(text, self._head(0), gaps, start, width)


def word_runner(arrays: Arrays, state_width: int) -> WordRunner:
    """For a parser, whose `chars` are in levels."""
    chars = (arrays["chars"] + LAYOUT["ZERO"]).astype(np.uint8)
    head = word_head(arrays, state_width + chars[0].size)
    return WordRunner(head, chars, state_width, KERNELS[kernel_name()])
