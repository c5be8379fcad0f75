"""The text that the tagger learns from, in the script that its teachers know."""

import random
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

import regex

from ...files.lines import read_lines
from ..data.dictionaries import to_simplified
from ..data.held_out import HeldOut
from ..data.sampling import first_chars
from ..data.written import Marked

# As many whole sentences as fit, or else clauses.
_PASSAGE = regex.compile(r"\S.{0,95}$|\S.{0,93}[。！？][”」]?|\S.{0,94}[，,；;：、]|\S.{0,95}")
_HAN = regex.compile(r"\p{Han}")
_MIN_HAN_SHARE = 0.4


def draw_passages(sizes: Mapping[Path, float], held_out: HeldOut, rng: random.Random) -> list[str]:
    """Up to so many characters of each file, shuffled."""
    drawn: list[str] = []
    for path, n_chars in sizes.items():
        passages = sorted({part for line in read_lines(path) for part in _PASSAGE.findall(line)})
        rng.shuffle(passages)
        usable = (text for text in passages if _is_chinese(text) and text not in held_out)
        drawn += map(simplified, first_chars(usable, n_chars))
    rng.shuffle(drawn)
    return drawn


def usable_lines(lines: Iterable[Marked], held_out: HeldOut) -> list[Marked]:
    return [Marked(simplified(text), spans) for text, spans in lines if text not in held_out]


def simplified(text: str) -> str:
    return text.translate(_translation())


@cache
def _translation() -> dict[int, str]:
    return str.maketrans(to_simplified())


def _is_chinese(text: str) -> bool:
    return len(_HAN.findall(text)) > _MIN_HAN_SHARE * len(text)
