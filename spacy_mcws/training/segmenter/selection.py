"""Choosing the text that a teacher labels."""

import heapq
import random
from collections.abc import Iterator, Sequence
from operator import attrgetter
from pathlib import Path

import numpy as np
import regex

from ...files.lines import read_lines
from ..data.corpora import Corpus
from ..data.dictionaries import folding_alphabet
from ..data.held_out import HeldOut
from ..data.sampling import draw_evenly
from .batches import chunks
from .jackknife import partition_of
from .labels import RAW, Passage

_SENTENCE = regex.compile(r"[^\s。！？；]+[。！？；]*[”」』]?")
_CLAUSES = regex.compile(r".{1,64}$|.{1,63}[，,：:、]|.{1,64}")
_HAN = regex.compile(r"\p{Han}")
_MIN_HAN = 6
_MIN_HAN_SHARE = 2 / 3  # rules cut the rest, so a teacher's time is lost on it
_text = attrgetter("text")


def corpus_passages(
    corpora: Sequence[Corpus], n_chars: int, held_out: HeldOut, seed: int
) -> list[Passage]:
    rng = random.Random(seed)
    sources = [
        [Passage("".join(c.words), corpus.name, c.partition) for c in chunks(corpus.train, rng)]
        for corpus in corpora
    ]
    return draw_evenly(sources, n_chars, held_out, rng, _text)


def raw_passages(
    paths: Sequence[Path], n_chars: float, held_out: HeldOut, seed: int
) -> list[Passage]:
    sources = (_read_passages(path, file) for file, path in enumerate(paths))
    return draw_evenly(sources, n_chars, held_out, random.Random(seed), _text)


def most_useful_first(passages: Sequence[Passage]) -> Iterator[Passage]:
    """A greedy cover of the text's bigrams.

    A gap is worth more the commoner its bigram, and less for each time that the bigram has been
    chosen. A passage is worth the mean of its gaps.
    """
    folded = folding_alphabet().fold("".join(map(_text, passages)) + "\0")
    codes = np.frombuffer(folded.encode("utf-32-le"), np.uint32).astype(np.uint64)
    _, bigrams, counts = np.unique(
        codes[:-1] << 32 | codes[1:], return_inverse=True, return_counts=True
    )
    worth = np.sqrt(counts)[bigrams]
    starts = np.cumsum([0, *(len(passage.text) for passage in passages)]).tolist()
    n_chosen = np.ones(len(counts))

    def cost(row: int) -> float:
        gaps = slice(starts[row], starts[row + 1] - 1)
        return -float((worth[gaps] / n_chosen[bigrams[gaps]]).sum()) / len(passages[row].text)

    # Worth only falls, so a passage need be valued again only when it comes to the top.
    heap = [(cost(row), row) for row in range(len(passages))]
    heapq.heapify(heap)
    while heap:
        last, row = heapq.heappop(heap)
        # The slack spares most of the valuing, and changes little.
        if (now := cost(row)) > 0.9 * last:
            heapq.heappush(heap, (now, row))
        else:
            n_chosen[bigrams[starts[row] : starts[row + 1] - 1]] += 1
            yield passages[row]


def _read_passages(path: Path, file: int) -> list[Passage]:
    sentences = (sentence for line in read_lines(path) for sentence in _SENTENCE.findall(line))
    parts = dict.fromkeys(part for sentence in sentences for part in _CLAUSES.findall(sentence))
    texts = [t for t in parts if len(_HAN.findall(t)) >= max(_MIN_HAN, _MIN_HAN_SHARE * len(t))]
    return [Passage(text, RAW, partition_of(at, len(texts)), file) for at, text in enumerate(texts)]
