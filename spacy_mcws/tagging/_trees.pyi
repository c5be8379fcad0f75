from collections.abc import Callable

import numpy as np

N_DISTANCES: int

def distance(offset: int) -> int: ...

class TreeDecoder:
    def __init__(
        self,
        labels: tuple[str, ...],
        arc_width: int,
        by_distance: np.ndarray,
        weights: np.ndarray,
        bias: np.ndarray,
    ) -> None: ...
    def parse(
        self,
        words: list[str],
        sentences: list[tuple[int, int]],
        score: Callable[[bytearray, list[int]], bytearray],
        states: bytearray,
    ) -> tuple[list[int], list[str]]: ...
