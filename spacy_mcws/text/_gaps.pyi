import numpy as np

FREE: int
CUT: int
JOIN: int
LONGEST_HAN_RUN: int

def viterbi(
    emissions: np.ndarray, transitions: np.ndarray, text: str, constraints: bytearray
) -> bytearray: ...
def margins(
    emissions: np.ndarray, transitions: np.ndarray, constraints: bytearray
) -> np.ndarray: ...
def pieces(text: str, gaps: bytearray) -> list[str]: ...
def joined(text: str, gaps: bytearray, separator: str) -> str: ...
