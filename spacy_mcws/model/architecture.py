"""The shape of a network, and its saved weights. Both engines read these; neither needs torch."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import McwsError, check_choice
from ..files.storage import Arrays, pack, unpack
from ..text.lexicon import MAX_CRITERIA, N_DICTIONARY_BITS, word_list_bit

FORMAT_VERSION = 2
SHARED_PRIVATE = ("model-1", "model-2", "model-3", "crossed")
BASELINES = ("lstm", "bilstm", "stacked-bilstm")
LIGHT = "light"  # a transformer under heads that cost next to nothing: the teacher
N_TAGS = 4  # text/_gaps.pyx defines them
CHAR_WEIGHTS = "embed.chars.weight"
BIGRAM_WEIGHTS = "embed.bigrams.weight"
LEXICON_WEIGHTS = "embed.lexicon.weight"
BIGRAM_LEVELS = 63  # the native engine's activations have seven bits


@dataclass(frozen=True, kw_only=True)
class Architecture:
    variant: str
    criteria: tuple[str, ...]
    n_chars: int
    n_bigrams: int
    char_width: int
    bigram_width: int
    lexicon_width: int  # 0 turns the lexicon features off
    shared_width: int
    private_width: int
    # The shared layer was trained with the first so many criteria, and reads only their words.
    n_shared_criteria: int
    word_lists: tuple[str, ...] = ()  # those of the lexicon that the shared layer reads
    # Describes the transformer that is the shared layer or, with a `shared_width`, feeds it.
    transformer: dict[str, Any] | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        check_choice("model variant", self.variant, (*SHARED_PRIVATE, *BASELINES, LIGHT))
        if not 0 < self.n_heads <= MAX_CRITERIA:
            raise McwsError(f"A model holds 1 to {MAX_CRITERIA} criteria, not {self.n_heads}.")

    @property
    def n_heads(self) -> int:
        return len(self.criteria)

    @property
    def n_scores(self) -> int:
        """What a head gives for each character."""
        return N_TAGS

    @property
    def has_shared(self) -> bool:
        return self.variant not in BASELINES

    @property
    def private_reads_shared(self) -> bool:
        return self.variant in ("model-2", "model-3", "crossed")

    @property
    def is_crossed(self) -> bool:
        """Each private direction reads only the opposite direction of the shared layer."""
        return self.variant == "crossed"

    @property
    def scorer_reads_shared(self) -> bool:
        return self.variant in ("model-1", "model-3", "crossed")

    @property
    def lexicon_bits(self) -> list[int]:
        """The bits of a match that the shared layer reads, in the order of its weights."""
        bits = [1 << place for place in range(N_DICTIONARY_BITS + self.n_shared_criteria)]
        return bits + list(map(word_list_bit, self.word_lists))


class Weights:
    """A network's parameters, under the names of its torch state dict.

    With a `bigram_step`, the bigram table is `stored` as it is saved, in levels of that step. The
    native engine reads those, so only torch pays for the floats in `arrays`.
    """

    def __init__(
        self, architecture: Architecture, stored: Arrays, bigram_step: float | None = None
    ) -> None:
        self.architecture, self.stored, self._bigram_step = architecture, stored, bigram_step

    @cached_property
    def arrays(self) -> Arrays:
        if self._bigram_step is None:
            return self.stored
        table = self.stored[BIGRAM_WEIGHTS] * np.float32(self._bigram_step)
        return self.stored | {BIGRAM_WEIGHTS: table}

    def bigram_levels(self) -> tuple[np.ndarray, float]:
        table, step = self.stored[BIGRAM_WEIGHTS], self._bigram_step
        return quantize_bigrams(table) if step is None else (table, step)

    def transitions(self, index: int) -> np.ndarray:
        return self.stored[f"heads.{index}.crf.transitions"]

    def to_bytes(self) -> bytes:
        """The bigram table, nine tenths of the parameters, is rounded to a byte a value."""
        levels, step = self.bigram_levels()
        meta = {"architecture": asdict(self.architecture), "bigram_step": step}
        return pack("weights", FORMAT_VERSION, self.stored | {BIGRAM_WEIGHTS: levels}, meta)

    @classmethod
    def load(
        cls, data: bytes | Path, build: Callable[..., Architecture] = Architecture
    ) -> "Weights":
        arrays, meta = unpack("weights", FORMAT_VERSION, data)
        shape = meta["architecture"]
        names = {key: tuple(value) for key, value in shape.items() if isinstance(value, list)}
        return cls(build(**shape | names), arrays, meta["bigram_step"])


def quantize_bigrams(table: np.ndarray) -> tuple[np.ndarray, float]:
    """Levels and their step. A table that was rounded before comes back unchanged."""
    largest = max(float(table.max(initial=0)), -float(table.min(initial=0)), 1e-6)
    # A step with few significant bits survives the round trip through float32 exactly.
    step = float(np.float16(largest / BIGRAM_LEVELS)) or 1.0
    levels = table / np.float32(step)
    return np.rint(levels, out=levels).clip(-BIGRAM_LEVELS, BIGRAM_LEVELS).astype(np.int8), step
