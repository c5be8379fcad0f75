import numpy as np

from ..text._features import Featurizer
from ..text._tables import HashTable

class Kernel: ...

KERNELS: dict[str, Kernel]
LAYOUT: dict[str, int]

class Lstm:
    def __init__(
        self,
        *,
        input_weights: np.ndarray,
        recurrent_weights: np.ndarray,
        offsets: np.ndarray,
        scales: np.ndarray,
        char_gates: np.ndarray,
        input_column: int,
        output_column: int,
        state_column: int,
        reverse: int,
    ) -> None: ...

class Trunk:
    def __init__(
        self,
        *,
        bigrams: np.ndarray,
        lexicon: np.ndarray,
        lstms: list[Lstm],
        left_column: int,
        own_column: int,
        right_column: int,
        n_columns: int,
        n_states: int,
        max_tiles: int,
    ) -> None: ...

class Head:
    def __init__(
        self,
        trunk: Trunk,
        lstms: list[Lstm],
        scorer: np.ndarray,
        scales: np.ndarray,
        bias: np.ndarray,
        transitions: np.ndarray,
        lexicon_bit: int,
    ) -> None: ...

class Runner:
    def __init__(self, trunk: Trunk, featurizer: Featurizer, kernel: Kernel) -> None: ...
    def emit(
        self, texts: tuple[str, ...], heads: tuple[Head, ...], hints: HashTable | None
    ) -> list[np.ndarray]: ...
    def decode(
        self, text: str, head: Head, hints: HashTable | None, constraints: bytearray
    ) -> bytearray: ...
    def score(
        self, text: str, head: Head, gaps: bytes, state_column: int, state_width: int
    ) -> tuple[np.ndarray, bytearray]: ...

class WordRunner:
    def __init__(self, head: Head, chars: np.ndarray, width: int, kernel: Kernel) -> None: ...
    def score(self, states: bytearray, words: list[int]) -> bytearray: ...
