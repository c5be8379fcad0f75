"""A stream in batches of bounded size."""

from collections.abc import Callable, Iterable, Iterator
from math import inf
from typing import TypeVar

_T = TypeVar("_T")


def batches(
    items: Iterable[_T], size: Callable[[_T], int], full_size: int, max_items: float = inf
) -> Iterator[list[_T]]:
    """A batch is given as soon as its items' sizes reach `full_size`, with no item read ahead."""
    batch, total = [], 0
    for item in items:
        batch.append(item)
        total += size(item)
        if total >= full_size or len(batch) >= max_items:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
