import numpy as np

from ._tables import HashTable

N_MATCH_SLOTS: int

class Featurizer:
    n_chars: int
    n_bigrams: int
    def __init__(
        self,
        canonical: np.ndarray,
        keys: np.ndarray,
        char_rows: np.ndarray,
        bigrams: HashTable,
        lexicon: HashTable,
    ) -> None: ...
    def __call__(
        self, text: str, hints: HashTable | None = None, hidden: HashTable | None = None
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]: ...
