from collections.abc import Callable

import numpy as np

from ._tables import HashTable
from ._words import WordTable

class Searcher:
    def __init__(
        self, lexicon: HashTable, keys: np.ndarray, decode: Callable[[str, bytearray], bytearray]
    ) -> None: ...
    def terms(
        self,
        text: str,
        words: bytearray,
        margins: np.ndarray,
        user_words: list[WordTable],
        has_offsets: bool,
    ) -> list: ...
