# cython: boundscheck=False, wraparound=False
"""Sets of words as hash tables, which hold no readable copy of the words."""

from cpython.mem cimport PyMem_Free
from cpython.unicode cimport PyUnicode_4BYTE_KIND, PyUnicode_AsUCS4Copy, PyUnicode_FromKindAndData

import numpy as np

N_CODE_POINTS = 0x110000


cdef class HashTable:
    """Open addressing over `entries`: a hash in the high bits, a payload in the low ones.

    The entries go in by size, so between two empty slots they ascend, and one empty slot follows
    the last. `_features.find` relies on both.
    """

    def __init__(self, entries, int payload_bits):
        if not 0 < payload_bits <= 32:
            raise ValueError("payload_bits must be between 1 and 32")
        self.entries = np.ascontiguousarray(entries, dtype=np.uint64)
        if (self.entries[1:] < self.entries[: len(self.entries) - 1]).any():
            self.entries = np.sort(self.entries)
        self.payload_bits = payload_bits
        self.storage = np.zeros(2 * len(self.entries) + 2, dtype=np.uint64)
        cdef const uint64_t[::1] source = self.entries
        cdef uint64_t[::1] slots = self.storage
        self.view = Slots(&slots[0], slots.shape[0] - 1, ~((1ULL << payload_bits) - 1))
        cdef uint64_t at, end = 0, wrapped = 0
        for i in range(source.shape[0]):
            at = max(home(&self.view, source[i]), end)
            if at < self.view.capacity:
                end = at + 1
            else:
                while slots[wrapped]:
                    wrapped += 1
                at = wrapped
            slots[at] = source[i]

    def payloads(self, list words, fold):
        """That of each folded word, or 0."""
        cdef const uint64_t[::1] hashes = hash_words(words, fold)[0]
        return [lookup(&self.view, hashes[i]) for i in range(hashes.shape[0])]

    def __reduce__(self):
        return HashTable, (self.entries, self.payload_bits)


cdef str translated(str text, const uint32_t *table):
    """`table` has each code point's new one, or 0 for no change."""
    cdef Py_ssize_t i, first = 0, n = len(text)
    cdef uint32_t code
    for char in text:
        code = <uint32_t>char
        if table[code] and table[code] != code:
            break
        first += 1
    if first == n:
        return text
    cdef Py_UCS4 *codes = PyUnicode_AsUCS4Copy(text)
    for i in range(first, n):
        code = table[<uint32_t>codes[i]]
        codes[i] = <Py_UCS4>code if code else codes[i]
    try:
        return PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, codes, n)
    finally:
        PyMem_Free(codes)


def translate(text, const uint32_t[::1] table):
    """As `str.translate` with one character for one, in a tenth of the time."""
    if table.shape[0] != N_CODE_POINTS:
        raise ValueError("the table must cover every code point")
    return translated(str.__str__(text), &table[0])


def hash_words(list words, const uint32_t[::1] fold):
    """The hash of each folded word, and those of all their proper prefixes."""
    if fold.shape[0] != N_CODE_POINTS:
        raise ValueError("fold must cover every code point")
    cdef uint64_t[::1] whole = np.zeros(len(words), dtype=np.uint64)
    cdef uint64_t[::1] prefixes = np.zeros(sum(map(len, words)), dtype=np.uint64)
    cdef Py_ssize_t i, j, n_prefixes = 0
    cdef uint64_t h
    cdef str word
    for i in range(len(words)):
        word = words[i]
        h = 0
        for j in range(len(word)):
            if j:
                prefixes[n_prefixes] = h
                n_prefixes += 1
            h = extend(h, fold[<Py_UCS4>word[j]])
        whole[i] = h
    return np.asarray(whole), np.asarray(prefixes)[:n_prefixes]
