"""Text that a teacher has labelled: for each gap and criterion, a boundary's probability."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import srsly

from ...files.storage import replacing_folder

RAW = "raw text"  # the source of what no corpus has; no corpus can have this name
N_PARTITIONS = 10
_CERTAIN = 255
_PASSAGES_FILE = "passages.msgpack"
_PROBS_FILE = "probs.npy"


class Passage(NamedTuple):
    text: str
    source: str  # a corpus's name, or RAW
    partition: int  # of its source, for jackknifing
    file: int = 0  # which of the raw texts it is from


@dataclass(frozen=True, eq=False)
class Labels:
    criteria: list[str]
    passages: list[Passage]
    levels: np.ndarray  # characters × criteria: the probability of a boundary after each, in 255ths

    @classmethod
    def from_disk(cls, folder: Path) -> "Labels":
        """The probabilities are mapped, and not read."""
        criteria, rows = srsly.read_msgpack(folder / _PASSAGES_FILE)
        levels = np.load(folder / _PROBS_FILE, mmap_mode="r")
        return cls(criteria, list(map(Passage._make, rows)), np.asarray(levels))

    def probs(self, row: int) -> np.ndarray:
        """Of one passage: characters × criteria."""
        return self.levels[self._offsets[row] : self._offsets[row + 1]] / np.float32(_CERTAIN)

    @cached_property
    def _offsets(self) -> list[int]:
        return np.cumsum([0, *(len(passage.text) for passage in self.passages)]).tolist()


def likely_words(text: str, probs: np.ndarray) -> list[str]:
    """The text, cut wherever a boundary is likelier than none."""
    ends = (np.flatnonzero(probs[:-1] > 0.5) + 1).tolist()
    return [text[start:end] for start, end in pairwise([0, *ends, len(text)])]


def word_ends(words: Sequence[str]) -> np.ndarray:
    """1 for each character that ends a word, and 0 for the others."""
    ends = np.cumsum(list(map(len, words)))
    return np.bincount(ends - 1)


def write_labels(
    folder: Path, criteria: Sequence[str], passages: Sequence[Passage], blocks: Iterable[np.ndarray]
) -> None:
    """`blocks` are the passages' probabilities in order, each characters × criteria."""
    shape = (sum(len(passage.text) for passage in passages), len(criteria))
    with replacing_folder(folder) as scratch:
        scratch.mkdir()
        srsly.write_msgpack(scratch / _PASSAGES_FILE, [list(criteria), list(map(list, passages))])
        with (scratch / _PROBS_FILE).open("wb") as file:
            header = {"descr": "|u1", "fortran_order": False, "shape": shape}
            np.lib.format.write_array_header_1_0(file, header)
            for probs in blocks:
                file.write(np.rint(probs * _CERTAIN).astype(np.uint8).tobytes())
