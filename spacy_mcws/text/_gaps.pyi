import numpy as np

from ._tables import HashTable

FREE: int
CUT: int
JOIN: int

def viterbi(
    emissions: np.ndarray, transitions: np.ndarray, constraints: bytearray
) -> bytearray: ...
def force_words(text: str, constraints: bytearray, words: HashTable, fold: np.ndarray) -> None: ...
def pieces(text: str, gaps: bytearray) -> list[str]: ...
