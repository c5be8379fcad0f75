"""New text, thick with rare words: a corpus's sentences, with dictionary words swapped in."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from ..training.corpora import Corpus
from ..training.sampling import fixed_pieces

_SWAP_PROB = 0.3
_COUNT_EXPONENT = 0.5


def recombine(
    corpora: Sequence[Corpus], dictionary: Iterable[tuple[str, int, str]], rng: random.Random
) -> Iterator[str]:
    """Each passage once. A new word has the old one's part of speech, and no corpus trains on it.

    `dictionary` has words, their counts and their parts of speech.
    """
    trained = {word for corpus in corpora for words in corpus.train for word in words}
    tags = {}
    rare: dict[str, dict[str, float]] = defaultdict(dict)
    for word, count, tag in dictionary:
        if len(word) > 1:
            tags[word] = tag
            if word not in trained:
                rare[tag][word] = count**_COUNT_EXPONENT
    pools = {tag: (list(words), list(accumulate(words.values()))) for tag, words in rare.items()}

    def swapped(word: str) -> str:
        if tags.get(word) not in pools or rng.random() >= _SWAP_PROB:
            return word
        words, cumulative = pools[tags[word]]
        return rng.choices(words, cum_weights=cumulative)[0]

    for corpus in corpora:
        for piece in fixed_pieces(corpus.train):
            if (words := list(map(swapped, piece.words))) != piece.words:
                yield "".join(words)
