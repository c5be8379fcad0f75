"""Jackknifing: a text is read without the lexicon's words that only its own partition gave.

Otherwise the network would never meet an unknown word, and would trust the lexicon blindly.
"""

import zlib
from collections.abc import Iterable, Iterator, Sequence, Set

from ...files.formats import Sentence
from ...text._tables import HashTable
from ...text.alphabet import Alphabet
from ...text.lexicon import word_table
from ..data.corpora import Corpus
from .labels import N_PARTITIONS

# Where the word list covers more text than train, about this share of the words that are new to
# train are in the list.
_LISTED_PROB = 0.55
_LARGER_LIST = 1.2


def partition_of(position: int, n_sentences: int) -> int:
    """Partitions are runs of sentences, so that a document's own words are new as in use."""
    return position * N_PARTITIONS // n_sentences


def own_words(corpus: Corpus, alphabet: Alphabet) -> list[str]:
    """The folded words of train and of the word list. Dev is hidden as one more partition."""
    trained = _folded(corpus.train, alphabet)
    (hidden,) = _unlisted([_folded(corpus.dev, alphabet) - trained], corpus)
    words = trained | _folded([corpus.word_list], alphabet) - hidden
    # A single character has an embedding, and needs no lexicon.
    return [word for word in words if len(word) > 1]


def corpus_tables(
    corpus: Corpus, bit: int, alphabet: Alphabet, inherited: Set[str] = frozenset()
) -> list[HashTable]:
    """For each partition, the words to hide. The lexicon has `inherited` words in any case."""
    partitions: list[list[Sentence]] = [[] for _ in range(N_PARTITIONS)]
    for position, words in enumerate(corpus.train):
        partitions[partition_of(position, len(corpus.train))].append(words)
    only_here = _only_in_one([_folded(each, alphabet) - inherited for each in partitions])
    return [word_table([(words, bit)], alphabet.keys) for words in _unlisted(only_here, corpus)]


def mined_tables(partitions: Sequence[set[str]], bit: int, alphabet: Alphabet) -> list[HashTable]:
    """As `corpus_tables`, for the words that a teacher found in each partition of raw text."""
    return [word_table([(words, bit)], alphabet.keys) for words in _only_in_one(partitions)]


def _only_in_one(partitions: Sequence[set[str]]) -> Iterator[set[str]]:
    for at, words in enumerate(partitions):
        yield words.difference(*partitions[:at], *partitions[at + 1 :])


def _unlisted(groups: Iterable[set[str]], corpus: Corpus) -> list[set[str]]:
    """Of words that train has nowhere else, those that other text would not have listed."""
    if len(corpus.word_list) < _LARGER_LIST * len(set().union(*corpus.train)):
        return list(groups)
    return [
        {w for w in words if zlib.crc32(w.encode()) / 2**32 >= _LISTED_PROB} for words in groups
    ]


def _folded(sentences: Iterable[Sentence], alphabet: Alphabet) -> set[str]:
    return set(map(alphabet.fold, set().union(*sentences)))
