"""The hashed lexicon: for each word, a bit for each dictionary and corpus that has it."""

from collections.abc import Iterable
from enum import IntFlag
from itertools import compress

import numpy as np

from ..files.lines import MAX_WORD_LENGTH
from ._tables import HashTable, hash_words

MAX_CRITERIA = 16
N_DICTIONARY_BITS = 7
WORD_LISTS = ("terms", "wiktionary", "wikipedia", "mined")
# A payload has, from its lowest bit: the mark of a prefix, the dictionaries, the criteria and the
# word lists. The other bits of an entry are its hash.
PAYLOAD_BITS = 1 + N_DICTIONARY_BITS + MAX_CRITERIA + len(WORD_LISTS)


class Source(IntFlag):
    """What the outside dictionaries say of a word. The criteria's bits follow these."""

    JIEBA = 1
    JIEBA_SEEN = 2
    JIEBA_COMMON = 4
    JIEBA_FREQUENT = 8
    JIEBA_PERSON = 16
    CEDICT = 32
    CEDICT_PROPER = 64


JIEBA_COUNTS = {Source.JIEBA_SEEN: 4, Source.JIEBA_COMMON: 30, Source.JIEBA_FREQUENT: 300}
JIEBA_BITS = int(Source.CEDICT) - 1
CEDICT_BITS = int(Source.CEDICT | Source.CEDICT_PROPER)


def criterion_bit(index: int) -> int:
    return 1 << (N_DICTIONARY_BITS + index)


def word_list_bit(name: str) -> int:
    return criterion_bit(MAX_CRITERIA + WORD_LISTS.index(name))


def word_table(
    groups: Iterable[tuple[Iterable[str], int]], fold: np.ndarray, *, base: HashTable | None = None
) -> HashTable:
    """A table in which each group's words have that group's bits, on top of those in `base`."""
    payload_bits = PAYLOAD_BITS if base is None else base.payload_bits
    key_mask = ~np.uint64((1 << payload_bits) - 1)
    parts = [np.zeros(0, dtype=np.uint64) if base is None else base.entries]
    for words, bits in groups:
        whole, prefixes = hash_words([w for w in words if 0 < len(w) <= MAX_WORD_LENGTH], fold)
        parts += [whole & key_mask | np.uint64(bits << 1), prefixes & key_mask | np.uint64(1)]
    entries = np.sort(np.concatenate(parts))
    if len(entries):
        keys = entries & key_mask
        firsts = np.flatnonzero(np.append(True, keys[1:] != keys[:-1]))
        entries = np.bitwise_or.reduceat(entries, firsts)
    return HashTable(entries, payload_bits)


def copy_bit(table: HashTable, source: int, target: int) -> HashTable:
    """The table, with the bit `target` set for every word that has the bit `source`."""
    has_source = (table.entries & np.uint64(source << 1)).astype(bool)
    return HashTable(table.entries | has_source * np.uint64(target << 1), table.payload_bits)


def words_with_bit(table: HashTable, words: list[str], fold: np.ndarray, bit: int) -> set[str]:
    marked = table.entries[(table.entries & np.uint64(bit << 1)).astype(bool)]
    found = np.isin(hash_words(words, fold)[0] >> table.payload_bits, marked >> table.payload_bits)
    return set(compress(words, found))
