"""Choosing the text that the teacher labels."""

import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import regex

from ..lines import read_lines
from ..training.corpora import Corpus
from ..training.labelled import RAW, Passage
from ..training.pretrain import raw_files
from ..training.sampling import fold_of
from .held_out import HeldOut

_RAW_SHARE = 1 / 3
_RAW_SENTENCE = regex.compile(r"[^\s。！？；]+[。！？；]*")
_RAW_LENGTHS = range(8, 200)


def select(
    corpora: Sequence[Corpus], text_folder: Path, held_out: HeldOut, n_chars: int, seed: int
) -> list[Passage]:
    """About `n_chars` characters, a third of them raw text and the rest the corpora's own."""
    rng = random.Random(seed)
    raw = [list(_raw_passages(path)) for path in raw_files(text_folder)]
    gold = [list(_gold_passages(corpus)) for corpus in corpora]
    chosen: list[Passage] = []
    for sources, share in ((raw, _RAW_SHARE), (gold, 1 - _RAW_SHARE)):
        # By the root of their sizes, or the transcripts of one parliament would drown the rest.
        weights = [sum(len(passage.text) for passage in source) ** 0.5 for source in sources]
        for source, weight in zip(sources, weights, strict=True):
            rng.shuffle(source)
            usable = (passage for passage in source if passage.text not in held_out)
            chosen += _first_chars(usable, n_chars * share * weight / max(sum(weights), 1))
    return chosen


def _raw_passages(path: Path) -> Iterator[Passage]:
    sentences = dict.fromkeys(s for line in read_lines(path) for s in _RAW_SENTENCE.findall(line))
    return (Passage(text, RAW, 0) for text in sentences if len(text) in _RAW_LENGTHS)


def _gold_passages(corpus: Corpus) -> Iterator[Passage]:
    for position, words in enumerate(corpus.train):
        yield Passage("".join(words), corpus.name, fold_of(position, len(corpus.train)))


def _first_chars(passages: Iterable[Passage], n_chars: float) -> Iterator[Passage]:
    for passage in passages:
        if n_chars <= 0:
            return
        n_chars -= len(passage.text)
        yield passage
