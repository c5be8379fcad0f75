"""Raw text, drawn evenly from its sources."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from .held_out import HeldOut

_T = TypeVar("_T")


def draw_evenly(
    sources: Iterable[Sequence[_T]],
    n_chars: float,
    held_out: HeldOut,
    rng: random.Random,
    text: Callable[[_T], str] = str,
) -> list[_T]:
    """About `n_chars` characters, shuffled. One parliament's records must not drown the rest."""
    by_size = sorted(sources, key=lambda source: sum(len(text(item)) for item in source))
    drawn: list[_T] = []
    for n_done, source in enumerate(by_size):
        usable = (item for item in rng.sample(source, len(source)) if text(item) not in held_out)
        share = list(first_chars(usable, n_chars / (len(by_size) - n_done), text))
        n_chars -= sum(len(text(item)) for item in share)
        drawn += share
    rng.shuffle(drawn)
    return drawn


def first_chars(
    items: Iterable[_T], n_chars: float, text: Callable[[_T], str] = str
) -> Iterator[_T]:
    for item in items:
        if n_chars <= 0:
            return
        n_chars -= len(text(item))
        yield item
