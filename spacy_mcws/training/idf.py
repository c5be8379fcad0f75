"""Counting the IDF that keywords are ranked by."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path

from ..files.lines import read_lines
from ..model.cutter import Cutter
from ..tagging.idf import Idf
from ..tagging.keywords import MAX_WORDS
from .data.dictionaries import jieba_entries
from .data.held_out import HeldOut

_PASSAGE_CHARS = 500
_PASSAGE_WORDS = 250  # about
_MAX_PASSAGES = 1000  # of one source
_RAREST = 1e-5  # the share of passages that an unlisted word is taken to be in
_NOUN_FLAGS = ("n", "nz", "vn", "l", "j")
_MIN_COUNT = 4  # most of jieba's entries have 3, and would double the file


def count_idf(
    cutter: Cutter, texts: Sequence[Path], terms: Iterable[str], held_out: HeldOut
) -> Idf:
    """Of the common words, and of the listed terms that `cutter` takes for a phrase."""
    alphabet = cutter.segmenter.alphabet
    # A mean of square roots, so that a word which one source is full of stays rare.
    roots: dict[str, float] = defaultdict(float)
    for path in texts:
        passages = [alphabet.canonicalize(text).lower() for text in _passages(path, held_out)]
        counts = Counter(word for words in cutter.cut_many(passages) for word in set(words))
        for word, count in counts.items():
            roots[word] += math.sqrt(count / len(passages)) / len(texts)
    shares = {word: root**2 for word, root in roots.items()}

    # The open texts have little news and everyday prose, which jieba's counts make up for.
    entries = list(jieba_entries())
    total = sum(count for _, count, _ in entries)
    for word, count, _ in entries:
        shares[word] = max(shares.get(word, 0), 1 - math.exp(-_PASSAGE_WORDS * count / total))

    nouns = (word for word, count, flag in entries if flag in _NOUN_FLAGS and count >= _MIN_COUNT)
    listed = sorted({*terms, *nouns})
    phrases = {"".join(cut) for cut in cutter.cut_many(listed) if 1 < len(cut) <= MAX_WORDS}
    common = {word for word, share in shares.items() if share > 2 * _RAREST}
    idfs = {word: -math.log(max(shares.get(word, 0), _RAREST)) for word in sorted(common | phrases)}
    return Idf.build(idfs, -math.log(_RAREST), alphabet)


def _passages(path: Path, held_out: HeldOut) -> Iterable[str]:
    text = "\n".join(read_lines(path))
    passages = [text[at : at + _PASSAGE_CHARS] for at in range(0, len(text), _PASSAGE_CHARS)]
    random.Random(0).shuffle(passages)
    return islice((passage for passage in passages if passage not in held_out), _MAX_PASSAGES)
