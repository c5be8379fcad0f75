"""The raw text that the tagger and its teacher learn from."""

import random
from collections.abc import Mapping
from pathlib import Path

import regex

from ...files.lines import read_lines
from ..data.dictionaries import to_simplified
from ..data.held_out import HeldOut
from ..data.sampling import first_chars

# As many whole sentences as fit, or else clauses.
_PASSAGE = regex.compile(r"\S.{0,95}$|\S.{0,93}[。！？][”」]?|\S.{0,94}[，,；;：、]|\S.{0,95}")
_HAN = regex.compile(r"\p{Han}")
_MIN_HAN_SHARE = 0.5


def draw_passages(sizes: Mapping[Path, float], held_out: HeldOut, rng: random.Random) -> list[str]:
    """Up to so many characters of each file, shuffled, and in the script that the teachers know."""
    simplified = str.maketrans(to_simplified())
    drawn: list[str] = []
    for path, n_chars in sizes.items():
        passages = sorted({part for line in read_lines(path) for part in _PASSAGE.findall(line)})
        rng.shuffle(passages)
        usable = (text for text in passages if _is_chinese(text) and text not in held_out)
        drawn += (text.translate(simplified) for text in first_chars(usable, n_chars))
    rng.shuffle(drawn)
    return drawn


def _is_chinese(text: str) -> bool:
    return len(_HAN.findall(text)) > _MIN_HAN_SHARE * len(text)
