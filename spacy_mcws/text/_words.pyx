# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""Finding a user's words in a text, and turning them into constraints on the decoder."""

from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.math cimport INFINITY
from libc.stdint cimport uint32_t, uint64_t

import numpy as np

from ._gaps cimport _CUT, _JOIN, checked
from ._tables cimport PREFIX, HashTable, Slots, extend, home, lookup
from ._tables import N_CODE_POINTS


cdef int check_fold(const uint32_t[::1] fold) except -1:
    if fold.shape[0] != N_CODE_POINTS:
        raise ValueError("fold must cover every code point")
    return 0


cdef class WordTable(HashTable):
    """A table of folded words that changes in place, while other threads read it."""

    def __init__(self, const uint32_t[::1] fold not None, int payload_bits, Py_ssize_t n_chars):
        """With room for words of `n_chars` characters in all."""
        check_fold(fold)
        HashTable.__init__(self, np.zeros(0, dtype=np.uint64), payload_bits)
        self.fold, self.n_free = fold, n_chars
        self.storage = np.zeros(3 * n_chars // 2 + 1, dtype=np.uint64)
        cdef uint64_t[::1] slots = self.storage
        self.view.slots, self.view.capacity = &slots[0], slots.shape[0]

    def add(self, list words not None, uint32_t payload):
        """Returns False, and adds nothing, if the words may not fit."""
        cdef Py_ssize_t i
        cdef uint64_t h
        cdef str word
        if sum(map(len, words)) > self.n_free:
            return False
        for word in words:
            h = 0
            for i in range(len(word)):
                h = extend(h, self.fold[<Py_UCS4>word[i]])
                self.put(h, PREFIX if i + 1 < len(word) else payload << 1)
        return True

    def discard(self, list words not None):
        """Their slots stay, so that a reader's search for another word goes on past them."""
        cdef uint64_t *slots = <uint64_t *>self.view.slots
        cdef uint64_t h, at
        cdef Py_UCS4 char
        cdef str word
        for word in words:
            h = 0
            for char in word:
                h = extend(h, self.fold[char])
            at = home(&self.view, h)
            while slots[at] and (slots[at] ^ h) & self.view.key_mask:
                at = at + 1 if at + 1 < self.view.capacity else 0
            slots[at] &= self.view.key_mask | PREFIX

    cdef void put(self, uint64_t h, uint32_t payload) noexcept:
        cdef uint64_t *slots = <uint64_t *>self.view.slots
        cdef uint64_t at = home(&self.view, h)
        while slots[at] and (slots[at] ^ h) & self.view.key_mask:
            at = at + 1 if at + 1 < self.view.capacity else 0
        self.n_free -= slots[at] == 0
        slots[at] |= h & self.view.key_mask | payload  # one store, so a reader sees all or none

    def __reduce__(self):
        return HashTable, (np.sort(self.storage[self.storage != 0]), self.payload_bits)

    def occurs_in(self, str text not None):
        cdef Py_ssize_t start, i, n = len(text)
        cdef uint64_t h
        cdef uint32_t payload
        for start in range(n):
            h = 0
            for i in range(start, n):
                h = extend(h, self.fold[<Py_UCS4>text[i]])
                payload = lookup(&self.view, h)
                if payload > PREFIX:
                    return True
                if not payload:
                    break
        return False

    def leftmost_longest(self, str text not None, bytearray gaps not None):
        """The (start, end) of matches that do not overlap, and have no JOIN at either end."""
        cdef Py_ssize_t i, end, start = 0, n = len(text)
        cdef const unsigned char *gap = checked(gaps, n)
        cdef uint64_t h
        cdef uint32_t payload
        found = []
        while start < n:
            end = start
            if gap[start] != _JOIN:
                h = 0
                for i in range(start, n):
                    h = extend(h, self.fold[<Py_UCS4>text[i]])
                    payload = lookup(&self.view, h)
                    if payload > PREFIX and gap[i + 1] != _JOIN:
                        end = i + 1
                    if not payload & PREFIX:
                        break
            if end > start:
                found.append((start, end))
            start = max(end, start + 1)
        return found


def make_tokens(list spans not None, bytearray constraints not None):
    cdef Py_ssize_t i, start, end
    cdef unsigned char *gaps = <unsigned char *><char *>constraints
    for start, end in spans:
        if not 0 <= start < end < len(constraints):
            raise ValueError("a span lies outside the text")
        gaps[start] = gaps[end] = _CUT
        for i in range(start + 1, end):
            gaps[i] = _JOIN


# Bonuses, in log-odds, chosen on dev sets. The network has already weighed a word that its lexicon
# knows. A long word seldom matches by chance, and one that lies within a token crosses no boundary.
cdef double KNOWN_BONUS = 0.5, KNOWN_BONUS_PER_CHAR = 1.5
cdef double NEW_BONUS = 3, NEW_BONUS_PER_CHAR = 3
cdef double WITHIN_BONUS = 4
cdef double JOINING_BONUS = 2

cdef enum:
    ENDS = 1
    BEGINS = 2
    LONGEST_INNER_WORD = 8

cdef struct Choice:
    double gain  # of the best choice of words from this gap to the end of the text
    Py_ssize_t end  # of the word that it begins with, or 0
    int inner_words  # whether a word that lies within a token ENDS or BEGINS here


cdef void mark_inner_words(str text, WordTable words, const float *margins, Choice *at) noexcept:
    cdef Py_ssize_t start, i, n = len(text)
    cdef uint64_t h
    for start in range(n - 1):
        h = extend(0, words.fold[<Py_UCS4>text[start]])
        for i in range(start + 1, min(start + LONGEST_INNER_WORD, n)):
            if margins[i] > 0:
                break
            h = extend(h, words.fold[<Py_UCS4>text[i]])
            if lookup(&words.view, h) > PREFIX:
                at[start].inner_words |= BEGINS
                at[i + 1].inner_words |= ENDS


cdef class Chooser:
    """Decides where a user's words are taken, from the network's margins.

    A word's cost is the margin that the network loses by cutting at its two ends. A word is taken
    if its bonus, the evidence that the network lacked, covers that cost. Joining whole tokens is
    free where the network's split is a finer grain, which it also gives the word alone. Where it
    knows the word and keeps it whole alone, the split is the context's, as in 他一个人住.
    """

    cdef HashTable lexicon
    cdef const uint32_t[::1] keys

    def __init__(self, HashTable lexicon not None, const uint32_t[::1] keys not None):
        check_fold(keys)
        self.lexicon, self.keys = lexicon, keys

    def choose(self, str text not None, WordTable words not None,
               const float[::1] margins not None, cut_alone):
        """The (start, end) of the words to take: those that join the most gaps at least cost."""
        cdef Py_ssize_t i, start, n = len(text)
        if margins.shape[0] != n + 1:
            raise ValueError("a text of n characters has n + 1 gaps")
        cdef Choice *best = <Choice *>PyMem_Calloc(n + 1, sizeof(Choice))
        if best == NULL:
            raise MemoryError
        cdef uint64_t h
        cdef uint32_t payload
        cdef double gain
        mark_inner_words(text, words, &margins[0], best)
        try:
            for start in range(n - 1, -1, -1):
                best[start].gain = best[start + 1].gain
                h = 0
                for i in range(start, n):
                    h = extend(h, words.fold[<Py_UCS4>text[i]])
                    payload = lookup(&words.view, h)
                    if payload > PREFIX:
                        gain = self.gain(text, start, i + 1, &margins[0], best, cut_alone)
                        gain += best[i + 1].gain
                        if gain > best[start].gain:
                            best[start].gain, best[start].end = gain, i + 1
                    if not payload & PREFIX:
                        break
            chosen, start = [], 0
            while start < n:
                if best[start].end:
                    chosen.append((start, best[start].end))
                start = max(best[start].end, start + 1)
            return chosen
        finally:
            PyMem_Free(best)

    cdef double gain(self, str text, Py_ssize_t start, Py_ssize_t end,
                     const float *margins, const Choice *at, cut_alone) except? -1:
        cdef Py_ssize_t i, length = end - start, extra = min(length - 2, 3)
        cdef double left = max(-margins[start], 0), right = max(-margins[end], 0)
        cdef double ends, inside = 0, bonus
        cdef bint is_within_a_token = length > 1
        cdef uint64_t h = 0
        for i in range(start + 1, end):
            if margins[i] > 0:
                is_within_a_token = False
                inside += margins[i] if margins[i] < INFINITY else 0  # a rule's cut gives way
        if is_within_a_token:  # two words that meet, as 冰糖 and 葫芦 do, share the cost
            left /= 1 + (at[start].inner_words & ENDS != 0)
            right /= 1 + (at[end].inner_words & BEGINS != 0)
        ends = left + right
        for i in range(start, end):
            h = extend(h, self.keys[<Py_UCS4>text[i]])
        cdef bint is_known = length == 1 or lookup(&self.lexicon.view, h) > PREFIX
        if ends:
            if is_known:
                bonus = KNOWN_BONUS + KNOWN_BONUS_PER_CHAR * extra
            else:
                bonus = NEW_BONUS + NEW_BONUS_PER_CHAR * extra
            if ends > bonus + WITHIN_BONUS * is_within_a_token:
                return -INFINITY
        if is_known and inside > JOINING_BONUS and len(cut_alone(text[start:end])) == 1:
            return -INFINITY
        # Among words that overlap, length counts first, then the ends, then the inside.
        return 16 * (length - 1) + 1 - min(ends, 14) - min(inside, 32) / 16
