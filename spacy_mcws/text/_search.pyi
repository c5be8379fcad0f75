from collections.abc import Callable

import numpy as np

from ._tables import HashTable
from ._words import WordTable

def search_terms(
    text: str,
    words: bytearray,
    margins: list[np.ndarray],
    lexicon: HashTable,
    keys: np.ndarray,
    user_words: list[WordTable],
    cut_alone: Callable[[str], list[str]],
) -> list[tuple[str, int, int]]: ...
