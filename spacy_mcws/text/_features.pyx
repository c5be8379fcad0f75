# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""From text to the network's input: character rows, bigram rows and lexicon matches."""

from cpython.mem cimport PyMem_Free
from cpython.unicode cimport PyUnicode_AsUCS4Copy
from libc.stdlib cimport free, malloc
from libc.string cimport memset

import numpy as np

from ._tables cimport PREFIX, extend, lookup, prefetch
from ._tables import N_CODE_POINTS

N_MATCH_SLOTS = N_SLOTS

cdef struct Candidate:
    uint64_t hash
    Py_ssize_t start


cdef inline void mark(uint32_t *matches, Py_ssize_t length, uint32_t payload) noexcept nogil:
    cdef Py_ssize_t i, size = min(length, 5) - 2
    matches[size] |= payload
    matches[(length - 1) * N_SLOTS + 4 + size] |= payload
    for i in range(1, length - 1):
        matches[i * N_SLOTS + 7 + size] |= payload


cdef void match(const Slots *words, const Slots *hidden, const uint32_t *codes, Features *out,
                Candidate *alive) noexcept nogil:
    """Mark every word in `codes`. One pass a length, so that the cache misses overlap."""
    cdef Py_ssize_t i, n_kept, n_alive = out.n - 1, length = 2
    cdef uint32_t payload
    cdef Candidate candidate
    for i in range(n_alive):
        alive[i] = Candidate(extend(extend(0, codes[i]), codes[i + 1]), i)
        prefetch(words, alive[i].hash)
    while n_alive > 0:
        n_kept = 0
        for i in range(n_alive):
            candidate = alive[i]
            payload = lookup(words, candidate.hash)
            if payload > PREFIX:
                if hidden != NULL:
                    payload &= ~(lookup(hidden, candidate.hash) & ~PREFIX)
                mark(out.matches + candidate.start * N_SLOTS, length, payload >> 1)
            if payload & PREFIX and candidate.start + length < out.n:
                candidate.hash = extend(candidate.hash, codes[candidate.start + length])
                prefetch(words, candidate.hash)
                alive[n_kept] = candidate
                n_kept += 1
        n_alive = n_kept
        length += 1


cdef class Featurizer:
    def __init__(self, canonical, keys, char_rows, HashTable bigrams not None,
                 HashTable lexicon not None):
        for table in (canonical, keys, char_rows):
            if table.shape != (N_CODE_POINTS,) or not 0 <= table.min() <= table.max() < len(table):
                raise ValueError("a character table is out of range")
        self.canonical, self.keys, self.char_rows = canonical, keys, char_rows
        self.bigrams, self.lexicon = bigrams, lexicon
        self.n_chars = char_rows.max() + 1
        self.n_bigrams = int((bigrams.entries & ~bigrams.view.key_mask).max(initial=0)) + 1

    def __call__(self, str text not None, HashTable hints=None, HashTable hidden=None):
        """The three arrays of `Features`. `hidden` takes payload bits away from the lexicon."""
        cdef Py_ssize_t n = len(text)
        if n == 0:
            raise ValueError("an empty text has no features")
        arrays = (np.empty(n, dtype=np.int32), np.empty(n + 1, dtype=np.int32),
                  np.empty((n, N_SLOTS), dtype=np.uint32))
        cdef int32_t[::1] chars = arrays[0], bigrams = arrays[1]
        cdef uint32_t[:, ::1] matches = arrays[2]
        cdef Features out = Features(n, &chars[0], &bigrams[0], &matches[0, 0])
        cdef Py_UCS4 *codes = PyUnicode_AsUCS4Copy(text)
        status = self.fill(codes, &out, NULL if hints is None else &hints.view,
                           NULL if hidden is None else &hidden.view)
        PyMem_Free(codes)
        if status:
            raise MemoryError
        return arrays

    cdef int fill(self, const Py_UCS4 *text, Features *out, const Slots *hints,
                  const Slots *hidden) noexcept nogil:
        """Returns nonzero if memory ran out."""
        cdef Py_ssize_t i, n = out.n
        cdef Candidate *work = <Candidate *>malloc((n + 2) * (sizeof(Candidate) + sizeof(uint32_t)))
        if work == NULL:
            return 1
        cdef uint32_t *codes = <uint32_t *>(work + n + 2) + 1
        (codes - 1)[0] = codes[n] = 0  # the edges of the text take part in bigrams
        for i in range(n):
            codes[i] = self.keys[<uint32_t>text[i]]
            out.chars[i] = self.char_rows[codes[i]]
        for i in range(n + 1):
            work[i].hash = extend(extend(0, codes[i - 1]), codes[i])
            prefetch(&self.bigrams.view, work[i].hash)
        for i in range(n + 1):
            out.bigrams[i] = lookup(&self.bigrams.view, work[i].hash)
        memset(out.matches, 0, n * N_SLOTS * sizeof(uint32_t))
        match(&self.lexicon.view, hidden, codes, out, work)
        if hints != NULL:
            for i in range(n):
                codes[i] = self.canonical[<uint32_t>text[i]]
            match(hints, NULL, codes, out, work)
        free(work)
        return 0
