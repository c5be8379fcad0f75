from collections.abc import Collection

import numpy as np

def gaps_of(words: list[str]) -> bytes: ...
def best_tags(scores: np.ndarray, words: list[str], tags: tuple[str, ...]) -> list[str]: ...
def best_entities(
    scores: np.ndarray,
    words: list[str],
    barred: Collection[int],
    n_tags: int,
    kinds: tuple[str, ...],
) -> list[tuple[int, int, str]]: ...
