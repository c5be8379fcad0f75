from collections.abc import Callable
from typing import TypeVar

import numpy as np

_States = TypeVar("_States")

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
        score: Callable[[_States, list[int]], bytearray],
        states: _States,
    ) -> tuple[list[int], list[str]]: ...
