# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""Gaps, the one representation of a segmentation.

A text of n characters has n + 1 gaps, a byte each: gap i lies before character i. Rules and user
words set some to CUT or JOIN, the decoder settles those that are still FREE, and the words are
sliced from the result.
"""

from libc.math cimport INFINITY
from libc.stdint cimport uint32_t, uint64_t

from ._tables cimport PREFIX, HashTable, extend, lookup
from ._tables import N_CODE_POINTS

cdef enum:
    _FREE, _CUT, _JOIN

# A tag is the two gaps around its character, a bit each, set for a cut: M, E, B, S.
cdef enum:
    CUT_AFTER = 1
    CUT_BEFORE = 2

FREE, CUT, JOIN = _FREE, _CUT, _JOIN


cdef unsigned char *checked(bytearray gaps, Py_ssize_t n) except NULL:
    if len(gaps) != n + 1:
        raise ValueError("a text of n characters has n + 1 gaps")
    return <unsigned char *><char *>gaps


def viterbi(const float[:, ::1] emissions, const float[:, ::1] transitions,
            bytearray constraints not None):
    """The gaps of the best tag sequence that the constraints allow."""
    cdef Py_ssize_t i, n = emissions.shape[0]
    cdef const unsigned char *fixed = checked(constraints, n)
    if emissions.shape[1] != 4 or transitions.shape[0] != 4 or transitions.shape[1] != 4:
        raise ValueError("there are four tags")
    result = bytearray(n + 1)
    cdef unsigned char *gaps = checked(result, n)
    cdef double[4] score, previous = [0, 0, 0, 0]
    cdef double joined, cut
    cdef int tag, before, choices
    for i in range(n):
        choices = 0
        for tag in range(4):
            before = tag >> 1
            if i == 0:
                score[tag] = 0 if before else -INFINITY
            elif fixed[i] == (_JOIN if before else _CUT):
                score[tag] = -INFINITY
            else:
                joined = previous[before] + transitions[before, tag]
                cut = previous[CUT_BEFORE | before] + transitions[CUT_BEFORE | before, tag]
                choices |= (cut > joined) << tag
                score[tag] = cut if cut > joined else joined
        for tag in range(4):
            previous[tag] = score[tag] + emissions[i, tag]
        gaps[i] = choices  # back pointers, until the walk back overwrites them
    gaps[n] = _CUT
    if n:
        tag = CUT_AFTER | CUT_BEFORE * (previous[CUT_BEFORE | CUT_AFTER] > previous[CUT_AFTER])
        for i in range(n - 1, -1, -1):
            before = tag >> 1
            tag = CUT_BEFORE * (gaps[i] >> tag & 1) | before
            gaps[i] = _CUT if before else _JOIN
    gaps[0] = _CUT
    return result


def force_words(str text not None, bytearray constraints not None, HashTable words not None,
                const uint32_t[::1] fold):
    """Make tokens of the leftmost longest matches that split nothing which a rule has joined."""
    cdef Py_ssize_t i, end, start = 0, n = len(text)
    cdef unsigned char *gaps = checked(constraints, n)
    cdef uint64_t h
    cdef uint32_t payload
    if fold.shape[0] != N_CODE_POINTS:
        raise ValueError("fold must cover every code point")
    while start < n:
        end = start
        if gaps[start] != _JOIN:
            h = 0
            for i in range(start, n):
                h = extend(h, fold[<Py_UCS4>text[i]])
                payload = lookup(&words.view, h)
                if payload > PREFIX and gaps[i + 1] != _JOIN:
                    end = i + 1
                if not payload & PREFIX:
                    break
        if end > start:
            gaps[start] = gaps[end] = _CUT
            for i in range(start + 1, end):
                gaps[i] = _JOIN
        start = max(end, start + 1)


def pieces(str text not None, bytearray gaps not None):
    """The text, sliced at every cut."""
    cdef Py_ssize_t i, start = 0, n = len(text)
    cdef const unsigned char *gap = checked(gaps, n)
    result = []
    for i in range(1, n + 1):
        if gap[i] == _CUT:
            result.append(text[start:i])
            start = i
    return result
