"""Choosing the text that the teacher labels."""

import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import regex

from ..lines import read_lines
from ..training.corpora import Corpus
from ..training.labelled import RAW, Passage
from ..training.pretrain import raw_files
from ..training.sampling import join_some, pieces_of
from .held_out import HeldOut

_GOLD_SHARE = 2 / 3
_RAW_SENTENCE = regex.compile(r"[^\s。！？；]+[。！？；]*")
_RAW_LENGTHS = range(8, 120)


def select(
    corpora: Sequence[Corpus], text_folder: Path, held_out: HeldOut, n_chars: int, seed: int
) -> list[Passage]:
    """About `n_chars` characters: the corpora's own for up to two thirds, and then raw text."""
    rng = random.Random(seed)
    gold = [list(_gold_passages(corpus, rng)) for corpus in corpora]
    chosen = _evenly(gold, n_chars * _GOLD_SHARE, held_out, rng)
    raw = [list(_raw_passages(path)) for path in raw_files(text_folder)]
    chosen += _evenly(raw, n_chars - _size(chosen), held_out, rng)
    rng.shuffle(chosen)
    return chosen


def _evenly(
    sources: list[list[Passage]], n_chars: float, held_out: HeldOut, rng: random.Random
) -> list[Passage]:
    """As much from each source, or the transcripts of one parliament would drown the rest."""
    chosen: list[Passage] = []
    for n_done, source in enumerate(sorted(sources, key=_size)):
        rng.shuffle(source)
        usable = (passage for passage in source if passage.text not in held_out)
        chosen += _first_chars(usable, (n_chars - _size(chosen)) / (len(sources) - n_done))
    return chosen


def _size(passages: Iterable[Passage]) -> int:
    return sum(len(passage.text) for passage in passages)


def _raw_passages(path: Path) -> Iterator[Passage]:
    sentences = dict.fromkeys(s for line in read_lines(path) for s in _RAW_SENTENCE.findall(line))
    return (Passage(text, RAW, 0) for text in sentences if len(text) in _RAW_LENGTHS)


def _gold_passages(corpus: Corpus, rng: random.Random) -> Iterator[Passage]:
    for words, _, fold in join_some(pieces_of(corpus.train), rng):
        yield Passage("".join(words), corpus.name, fold)


def _first_chars(passages: Iterable[Passage], n_chars: float) -> Iterator[Passage]:
    for passage in passages:
        if n_chars <= 0:
            return
        n_chars -= len(passage.text)
        yield passage
