# cython: boundscheck=False, wraparound=False
"""The loops that visit every character of a text."""

from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.stdint cimport uint32_t

from ..text._tables cimport translated

cdef enum:
    N_CODES = 0x110000
    HASH_BITS = 19


cdef class CharMap:
    """As `str.translate` with one character for one, in a twentieth of the time."""

    cdef uint32_t *forms  # 0 for a character that is not listed. Untouched pages take no memory.

    def __cinit__(self, forms):
        self.forms = <uint32_t *>PyMem_Calloc(N_CODES, sizeof(uint32_t))
        if not self.forms:
            raise MemoryError()
        for char, form in forms.items():
            self.forms[<Py_ssize_t>ord(char)] = ord(form)

    def __dealloc__(self):
        PyMem_Free(self.forms)

    def translate(self, str text not None):
        return translated(text, self.forms)

    def count(self, str text not None):
        """How many of the text's characters are listed."""
        cdef Py_ssize_t n = 0
        cdef Py_UCS4 code
        for code in text:
            n += self.forms[<Py_ssize_t>code] != 0
        return n


cdef inline uint32_t mixed(uint32_t first, Py_UCS4 second) noexcept:
    return (first * 40503u + <uint32_t>second) * 2654435761u >> 32 - HASH_BITS


cdef inline void mark(unsigned char *filter, uint32_t hash) noexcept:
    filter[hash // 8] |= 1 << hash % 8


cdef inline bint is_marked(const unsigned char *filter, uint32_t hash) noexcept:
    return filter[hash // 8] >> hash % 8 & 1


cdef class Matcher:
    """Finds listed strings. More can be added at any time, each at no cost to the others."""

    cdef set keys
    cdef dict lengths  # of the keys, by the hash of their first two characters
    cdef bint has_single
    # A bit for each of those hashes, and for the hash of each key's start, length and end.
    cdef unsigned char filter[1 << (HASH_BITS - 3)]

    def __init__(self, keys=()):
        self.keys, self.lengths = set(), {}
        for key in keys:
            self.add(key)

    def add(self, str key not None):
        if not key:
            raise ValueError("A key cannot be empty.")
        self.keys.add(key)
        if len(key) == 1:
            self.has_single = True
            mark(self.filter, mixed(0, key[0]))
            return
        cdef uint32_t pair = mixed(<uint32_t>key[0], key[1])
        self.lengths[pair] = sorted({len(key), *self.lengths.get(pair, ())}, reverse=True)
        mark(self.filter, pair)
        mark(self.filter, mixed(pair + len(key), key[len(key) - 1]))

    def spans(self, str text not None):
        """Every match, by its start, and then the longest first."""
        cdef Py_ssize_t start, end, length, n = len(text)
        cdef Py_UCS4 first, second = text[0] if n else 0
        cdef uint32_t pair
        cdef list found = []
        for start in range(n):
            first, second = second, text[start + 1] if start + 1 < n else 0
            pair = mixed(<uint32_t>first, second)
            if is_marked(self.filter, pair):
                for length in self.lengths.get(pair, ()):
                    end = start + length
                    if (end <= n and is_marked(self.filter, mixed(pair + length, text[end - 1]))
                            and text[start:end] in self.keys):
                        found.append((start, end))
            if self.has_single and is_marked(self.filter, mixed(0, first)) and first in self.keys:
                found.append((start, start + 1))
        return found


def surroundings(str text not None, Py_ssize_t start, Py_ssize_t end, Py_ssize_t reach, mark):
    """The span's sentence, for so many characters each way, with a mark in the span's place."""
    if not 0 <= start <= end <= len(text):
        raise IndexError("The span is not inside the text.")
    cdef Py_ssize_t first = start, last = end
    while first > max(0, start - reach) and text[first - 1] not in "。！？!?\r\n":
        first -= 1
    while last < min(len(text), end + reach) and text[last] not in "。！？!?\r\n":
        last += 1
    start -= start > first and text[start - 1] == " "
    end += end < last and text[end] == " "
    return f"{text[first:start]}{mark}{text[end:last]}"
