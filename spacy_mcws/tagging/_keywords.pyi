from collections.abc import Callable, Iterable, Set

from .idf import Idf
from .keywords import Keyword

def rank(
    words: list[str],
    tags: list[str],
    entities: Iterable[tuple[int, int, str]],
    idf: Idf,
    stop_words: Set[str],
    user_words: Iterable[int] = (),
    accept: Callable[[int, int], bool] | None = None,
    n: int | None = None,
) -> list[Keyword]: ...
