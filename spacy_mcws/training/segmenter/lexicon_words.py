"""Building the lexicon from dictionaries, corpora, word lists and a teacher's cuts."""

from collections.abc import Iterable, Mapping, Sequence
from operator import add

import regex

from ...text._tables import HashTable
from ...text.alphabet import Alphabet
from ...text.lexicon import criterion_bit, word_list_bit, word_table
from ..data.corpora import Corpus, criteria_of
from .jackknife import own_words
from .labels import N_PARTITIONS, RAW, Labels, likely_words
from .word_lists import dictionary_words

# Longer entries are phrases, and would fill the table with their prefixes.
_LISTED_WORD = regex.compile(r"\p{Han}{2,5}")


def build_lexicon(
    corpora: Sequence[Corpus], word_lists: Mapping[str, Iterable[str]], alphabet: Alphabet
) -> HashTable:
    criteria = criteria_of(corpora)
    groups = [
        ([w for w in words if len(w) > 1], bits) for bits, words in dictionary_words().items()
    ]
    groups += [
        (own_words(c, alphabet), criterion_bit(criteria.index(c.criterion))) for c in corpora
    ]
    for name, words in word_lists.items():
        groups.append((list(filter(_LISTED_WORD.fullmatch, words)), word_list_bit(name)))
    return word_table(groups, alphabet.keys)


def in_use(words: Iterable[str], bigrams: set[str], alphabet: Alphabet) -> list[str]:
    """The words made of common bigrams. Most of an encyclopaedia's titles never occur in a text."""
    return [w for w in map(alphabet.fold, words) if bigrams.issuperset(map(add, w, w[1:]))]


def mined_words(labels: Labels, alphabet: Alphabet) -> list[set[str]]:
    """For each partition of the raw text, its words as most criteria cut them."""
    partitions: list[set[str]] = [set() for _ in range(N_PARTITIONS)]
    for row, (text, source, partition, _) in enumerate(labels.passages):
        if source == RAW:
            words = likely_words(alphabet.fold(text), labels.probs(row).mean(1))
            partitions[partition].update(words)
    return partitions
