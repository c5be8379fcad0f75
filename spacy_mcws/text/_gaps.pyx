# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""Gaps, the one representation of a segmentation.

A text of n characters has n + 1 gaps, a byte each: gap i lies before character i. Rules and user
words set some to CUT or JOIN, the decoder settles those that are still FREE, and the words are
sliced from the result.
"""

from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.unicode cimport (PyUnicode_4BYTE_KIND, PyUnicode_AsUCS4Copy, PyUnicode_FromKindAndData,
                              PyUnicode_Substring)
from libc.math cimport INFINITY

import numpy as np

# A tag is the two gaps around its character, a bit each, set for a cut.
cdef enum:
    M, E, B, S
    N_TAGS
    N_SHARED = 0x10000
    _LONGEST_HAN_RUN = 24  # of the corpora's words, fewer than one in 20,000 is longer

FREE, CUT, JOIN = _FREE, _CUT, _JOIN
LONGEST_HAN_RUN = _LONGEST_HAN_RUN

# By constraint, what it adds to a path that joins the gap and to one that cuts it.
cdef double[4] IF_JOINED = [0, -INFINITY, 0, 0]
cdef double[4] IF_CUT = [0, 0, -INFINITY, 0]

cdef list shared = [None] * N_SHARED


cdef unsigned char *checked(bytearray gaps, Py_ssize_t n) except NULL:
    if len(gaps) != n + 1:
        raise ValueError("a text of n characters has n + 1 gaps")
    return <unsigned char *><char *>gaps


cdef int check_scores(const float[:, ::1] emissions, const float[:, ::1] transitions) except -1:
    if not emissions.shape[1] == transitions.shape[0] == transitions.shape[1] == N_TAGS:
        raise ValueError("there are four tags")
    return 0


cdef bint is_han(Py_UCS4 char) noexcept nogil:
    cdef unsigned int code = char
    return 0x3400 <= code <= 0x9FFF or 0xF900 <= code <= 0xFAFF or 0x20000 <= code <= 0x3FFFF


cdef inline double larger(double a, double b) noexcept nogil:
    return a if a > b else b


cdef inline void begin(double *scores, const float *emissions) noexcept nogil:
    scores[M] = scores[E] = -INFINITY
    scores[B], scores[S] = emissions[B], emissions[S]


cdef inline int advance(const double *before, double *after, const float *emissions,
                        const float *transitions, unsigned char constraint) noexcept nogil:
    """The best score of each tag at the next character. Bit `tag` of the result is set if that
    tag's best predecessor begins a word."""
    cdef int tag, inside, choices = 0
    cdef double[N_TAGS] best
    cdef double continued, begun
    for tag in range(N_TAGS):
        inside = tag >> 1  # M comes before M and E, and E before B and S
        continued = before[inside] + transitions[inside * N_TAGS + tag]
        begun = before[B | inside] + transitions[(B | inside) * N_TAGS + tag]
        choices |= (begun > continued) << tag
        best[tag] = larger(begun, continued) + (
            emissions[tag] + (IF_CUT[constraint & 3] if inside else IF_JOINED[constraint & 3]))
    for tag in range(N_TAGS):
        after[tag] = best[tag]
    return choices


cdef void decode(const float *emissions, const float *transitions, const Py_UCS4 *text,
                 Py_ssize_t n, const unsigned char *constraints,
                 unsigned char *gaps) noexcept nogil:
    """Viterbi, for n > 0. `constraints` and `gaps` are n + 1 bytes each, and do not overlap."""
    cdef Py_ssize_t i, run = 0, longest = 0
    cdef double[N_TAGS] scores
    cdef int tag, cut
    begin(scores, emissions)
    for i in range(1, n):  # back pointers, until the walk back overwrites them
        gaps[i] = advance(scores, scores, emissions + i * N_TAGS, transitions, constraints[i])
    tag = E | B * (scores[S] > scores[E])
    for i in range(n - 1, 0, -1):
        cut = tag >> 1
        tag = B * (gaps[i] >> tag & 1) | cut
        gaps[i] = _JOIN - cut
        run = (run + 1) & (cut - 1)
        longest = max(longest, run)
    gaps[0] = gaps[n] = _CUT
    if longest >= _LONGEST_HAN_RUN:
        cut_han_runs(text, n, constraints, gaps)


cdef void cut_han_runs(const Py_UCS4 *text, Py_ssize_t n, const unsigned char *constraints,
                       unsigned char *gaps) noexcept nogil:
    """A repeated character keeps the network in one state, and it then never ends the word."""
    cdef Py_ssize_t i, run = 1
    for i in range(1, n):
        if gaps[i] == _CUT or constraints[i] == _JOIN or not is_han(text[i]):
            run = 0
        elif run == _LONGEST_HAN_RUN:
            gaps[i], run = _CUT, 0
        run += 1


def viterbi(const float[:, ::1] emissions not None, const float[:, ::1] transitions not None,
            str text not None, bytearray constraints not None):
    """The gaps of the best tag sequence that the constraints allow."""
    cdef Py_ssize_t n = len(text)
    cdef const unsigned char *fixed = checked(constraints, n)
    check_scores(emissions, transitions)
    if emissions.shape[0] != n:
        raise ValueError("each character has one row of scores")
    if n == 0:
        return bytearray([_CUT])
    result = bytearray(n + 1)
    cdef unsigned char *gaps = checked(result, n)
    cdef Py_UCS4 *codes = PyUnicode_AsUCS4Copy(text)
    decode(&emissions[0, 0], &transitions[0, 0], codes, n, fixed, gaps)
    PyMem_Free(codes)
    return result


def margins(const float[:, ::1] emissions not None, const float[:, ::1] transitions not None,
            bytearray constraints not None):
    """For each gap, the score of the best path that cuts it less that of the best that joins it.

    So a margin is about the log-odds of a cut, and is infinite where a constraint decides.
    """
    cdef Py_ssize_t i, n = emissions.shape[0]
    cdef const unsigned char *fixed = checked(constraints, n)
    check_scores(emissions, transitions)
    result = np.empty(n + 1, dtype=np.float32)
    cdef float[::1] out = result
    out[0] = out[n] = INFINITY
    if n < 2:
        return result
    cdef double *ahead = <double *>PyMem_Malloc(n * N_TAGS * sizeof(double))
    if ahead == NULL:
        raise MemoryError
    begin(ahead, &emissions[0, 0])
    for i in range(1, n):
        advance(ahead + (i - 1) * N_TAGS, ahead + i * N_TAGS, &emissions[i, 0], &transitions[0, 0],
                fixed[i])
    cdef double[N_TAGS] onward, behind = [-INFINITY, 0, -INFINITY, 0]
    cdef const double *here
    cdef int tag, first
    for i in range(n - 1, 0, -1):
        here = ahead + i * N_TAGS
        out[i] = (larger(here[B] + behind[B], here[S] + behind[S])
                  - larger(here[M] + behind[M], here[E] + behind[E]))
        for tag in range(N_TAGS):
            onward[tag] = behind[tag] + emissions[i, tag] + (
                IF_CUT[fixed[i] & 3] if tag & B else IF_JOINED[fixed[i] & 3])
        for tag in range(N_TAGS):
            first = B * (tag & 1)
            behind[tag] = larger(onward[first] + transitions[tag, first],
                                 onward[first | E] + transitions[tag, first | E])
    PyMem_Free(ahead)
    return result


def pieces(str text not None, bytearray gaps not None):
    """The text, sliced at every cut."""
    cdef Py_ssize_t i, start = 0, n = len(text)
    cdef const unsigned char *gap = checked(gaps, n)
    cdef list result = []
    for i in range(1, n + 1):
        if gap[i] == _CUT:
            result.append(piece(text, start, i))
            start = i
    return result


def joined(str text not None, bytearray gaps not None, str separator not None):
    """The pieces that are not whitespace, joined by the separator, with no string made for each."""
    cdef Py_ssize_t i, n = len(text), size = 0, start = 0  # where the piece's separator starts
    cdef const unsigned char *gap = checked(gaps, n)
    cdef Py_UCS4 *codes = <Py_UCS4 *>PyMem_Malloc(
        (n + gaps.count(_CUT) * len(separator)) * sizeof(Py_UCS4))
    cdef Py_UCS4 code
    cdef bint is_space = True
    if codes == NULL:
        raise MemoryError
    for i in range(n):
        if start and gap[i] == _CUT:
            for code in separator:
                codes[size], size = code, size + 1
        code = text[i]
        codes[size], size = code, size + 1
        is_space = is_space and not is_han(code) and code.isspace()
        if gap[i + 1] == _CUT:
            start = size = start if is_space else size
            is_space = True
    try:
        return PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, codes, start)
    finally:
        PyMem_Free(codes)


cdef str piece(str text, Py_ssize_t start, Py_ssize_t end):
    """Half of all words have one character, and those share their strings."""
    cdef Py_ssize_t code = <Py_UCS4>text[start]
    if end - start > 1 or code >= N_SHARED:
        return PyUnicode_Substring(text, start, end)
    if shared[code] is None:
        shared[code] = PyUnicode_Substring(text, start, end)
    return <str>shared[code]
