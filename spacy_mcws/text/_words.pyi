from collections.abc import Callable

import numpy as np

from ._tables import HashTable

Span = tuple[int, int]

class WordTable(HashTable):
    def __init__(self, fold: np.ndarray, payload_bits: int, n_chars: int) -> None: ...
    def add(self, words: list[str], payload: int) -> bool: ...
    def occurs_in(self, text: str) -> bool: ...
    def leftmost_longest(self, text: str, gaps: bytearray) -> list[Span]: ...

def make_tokens(spans: list[Span], constraints: bytearray) -> None: ...

class Chooser:
    def __init__(self, lexicon: HashTable, keys: np.ndarray) -> None: ...
    def choose(
        self,
        text: str,
        words: WordTable,
        margins: np.ndarray,
        cut_alone: Callable[[str], list[str]],
    ) -> list[Span]: ...
