import numpy as np

N_CODE_POINTS: int

class HashTable:
    entries: np.ndarray
    payload_bits: int
    def __init__(self, entries: np.ndarray, payload_bits: int) -> None: ...
    def payloads(self, words: list[str], fold: np.ndarray) -> list[int]: ...

def hash_words(words: list[str], fold: np.ndarray) -> tuple[np.ndarray, np.ndarray]: ...
