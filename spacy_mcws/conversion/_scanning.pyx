# cython: boundscheck=False, wraparound=False
"""The loops that visit every character of a text."""

from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.stdint cimport uint32_t

from ..text._tables cimport translated

cdef enum:
    N_CODES = 0x110000
    N_SLOTS = 1 << 16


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


cdef inline unsigned slot_of(Py_UCS4 first, Py_UCS4 second) noexcept:
    return (<unsigned>first * 40503u + <unsigned>second) % N_SLOTS


cdef class Matcher:
    """Finds listed strings. More can be added at any time, each at no cost to the others."""

    cdef set keys
    # By the hash of a key's first two characters: whether there is one, and their lengths.
    cdef unsigned char is_used[N_SLOTS]
    cdef dict lengths
    cdef unsigned char is_single[N_SLOTS]

    def __init__(self, keys=()):
        self.keys, self.lengths = set(), {}
        for key in keys:
            self.add(key)

    def add(self, str key not None):
        if not key:
            raise ValueError("A key cannot be empty.")
        self.keys.add(key)
        if len(key) == 1:
            self.is_single[slot_of(0, key[0])] = True
            return
        slot = slot_of(key[0], key[1])
        self.lengths[slot] = sorted({len(key), *self.lengths.get(slot, ())}, reverse=True)
        self.is_used[slot] = True

    def spans(self, str text not None):
        """Every match, by its start, and then the longest first."""
        cdef Py_ssize_t start, length, n = len(text)
        cdef unsigned slot
        cdef list found = []
        for start in range(n):
            slot = slot_of(text[start], text[start + 1] if start + 1 < n else 0)
            if self.is_used[slot]:
                for length in <list>self.lengths[slot]:
                    if start + length <= n and text[start : start + length] in self.keys:
                        found.append((start, start + length))
            if self.is_single[slot_of(0, text[start])] and text[start : start + 1] in self.keys:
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
