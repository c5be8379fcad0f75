"""Choosing the text that a teacher labels."""

import heapq
import random
from collections.abc import Iterator, Sequence
from itertools import chain
from operator import attrgetter
from pathlib import Path

import numpy as np
import regex

from ...files.lines import read_lines
from ..data.corpora import Corpus
from ..data.dictionaries import folding_alphabet
from ..data.held_out import HeldOut
from ..data.sampling import draw_evenly
from ..data.written import Marked
from .batches import chunks
from .jackknife import partition_of
from .labels import RAW, Passage

_SENTENCE = regex.compile(r"[^\s。！？；]+[。！？；]*[”」』]?")
_CLAUSES = regex.compile(r".{1,64}$|.{1,63}[，,：:、]|.{1,64}")
_HAN = regex.compile(r"\p{Han}")
_NAMES = ("PERSON", "ORG", "GPE", "LOC", "FAC", "PRODUCT", "WORK_OF_ART")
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


def written_passages(
    genres: Sequence[Sequence[Marked]], held_out: HeldOut, first_file: int
) -> dict[Passage, list[int]]:
    """All of them, each with the offsets in it at which a marked name begins or ends."""
    found: dict[Passage, list[int]] = {}
    for file, lines in enumerate(genres, start=first_file):
        edges = {}
        for line, entities in lines:
            # Criteria join a name of one character to its neighbour: 美方, 王总.
            names = [(a, b) for a, b, kind in entities if kind in _NAMES and b - a > 1]
            for start, text in _parts(line) if line not in held_out else ():
                edges[text] = [at - start for at in chain(*names) if 0 < at - start < len(text)]
        found.update(zip(_passages(list(edges), file), edges.values(), strict=True))
    return found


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
    texts = dict.fromkeys(text for line in read_lines(path) for _, text in _parts(line))
    return _passages(list(texts), file)


def _passages(texts: list[str], file: int) -> list[Passage]:
    return [Passage(text, RAW, partition_of(at, len(texts)), file) for at, text in enumerate(texts)]


def _parts(line: str) -> Iterator[tuple[int, str]]:
    """Those that are worth labelling, each with its offset."""
    for sentence in _SENTENCE.finditer(line):
        for part in _CLAUSES.finditer(sentence[0]):
            if len(_HAN.findall(part[0])) >= max(_MIN_HAN, _MIN_HAN_SHARE * len(part[0])):
                yield sentence.start() + part.start(), part[0]
