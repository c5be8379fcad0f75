# cython: boundscheck=False, wraparound=False
"""Builds a Doc from gaps, through spaCy's Python constructor: nothing here needs its C layout."""

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from spacy.tokens import Doc

from ..text._gaps import CUT, pieces

cdef unsigned char _CUT = CUT


cdef uint64_t string_key(const unsigned char *utf8, Py_ssize_t n) noexcept:
    """MurmurHash64A with the seed 1, by which spaCy's StringStore knows a string."""
    cdef uint64_t block, factor = 0xC6A4A7935BD1E995ULL, h = 1 ^ (<uint64_t>n * factor)
    cdef Py_ssize_t i
    while n >= 8:
        memcpy(&block, utf8, 8)
        block *= factor
        h = (h ^ (block ^ (block >> 47)) * factor) * factor
        utf8 += 8
        n -= 8
    if n:
        for i in range(n):
            h ^= <uint64_t>utf8[i] << (8 * i)
        h *= factor
    h = (h ^ (h >> 47)) * factor
    return h ^ (h >> 47)


def keys_and_spaces(str text not None, bytearray gaps not None):
    """The key of each token. A lone space after a token is that token's, and no token itself."""
    cdef bytes encoded = text.encode()
    cdef const unsigned char *utf8 = encoded
    cdef Py_ssize_t i, start = 0, end = 0, n = len(text)
    cdef list keys = [], spaces = []
    cdef bint takes_space = False
    if len(gaps) != n + 1:
        raise ValueError("a text of n characters has n + 1 gaps")
    cdef const char *gap = gaps
    for i in range(1, n + 1):
        end += 1 + (utf8[end] >= 0xC0) + (utf8[end] >= 0xE0) + (utf8[end] >= 0xF0)
        if gap[i] != _CUT:
            continue
        if takes_space and end == start + 1 and utf8[start] == b" ":
            spaces[len(spaces) - 1] = True
            takes_space = False
        else:
            keys.append(string_key(utf8 + start, end - start))
            spaces.append(False)
            takes_space = True
        start = end
    return keys, spaces


def build_doc(vocab, bytearray gaps, str text):
    """Keys are three times as fast as strings, and serve once the vocab has seen each word."""
    keys, spaces = keys_and_spaces(text, gaps)
    try:
        return Doc(vocab, keys, spaces)
    except KeyError:
        pass
    remaining = iter(pieces(text, gaps))
    words = []
    for has_space in spaces:
        words.append(next(remaining))
        if has_space:
            next(remaining)
    return Doc(vocab, words, spaces)
