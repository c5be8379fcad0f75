# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""From the scores of characters to the tags of words, and to entities made of whole words."""

from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.unicode cimport Py_UNICODE_ISALNUM
from libc.math cimport INFINITY

from ..text._gaps cimport _CUT, _JOIN
from . import labels

cdef enum:
    N_TAGS = 36
    N_KINDS = 18
    OUTSIDE = N_KINDS

cdef enum:
    BEGIN, INSIDE, LAST, UNIT

# Of a character. Being outside any entity scores 0.
cdef struct Scores:
    float tags[N_TAGS]
    float places[N_KINDS][4]

# The last stretch of the best path up to a word's end: an entity, or a word outside any.
cdef struct Stretch:
    Py_ssize_t first_word
    int kind

cdef tuple TAGS = labels.TAGS, KINDS = labels.KINDS
assert (len(TAGS), len(KINDS)) == (N_TAGS, N_KINDS)


def gaps_of(list words not None):
    cdef Py_ssize_t at = 0
    cdef str word
    gaps = bytearray([_JOIN]) * (sum([len(word) for word in words]) + 1)
    cdef unsigned char *gap = <bytearray>gaps
    gap[0] = _CUT
    for word in words:
        at += len(word)
        gap[at] = _CUT
    return bytes(gaps)


cdef const Scores *checked(const float[:, ::1] scores, list words) except NULL:
    cdef Py_ssize_t n_chars = 0
    for word in words:
        if len(<str?>word) == 0:
            raise ValueError("a word is empty")
        n_chars += len(<str>word)
    if not 0 < n_chars == scores.shape[0] or scores.shape[1] * sizeof(float) != sizeof(Scores):
        raise ValueError("the scores do not fit the words")
    return <const Scores *>&scores[0, 0]


cdef bint has_letter_or_digit(str word) noexcept:
    for char in word:
        if Py_UNICODE_ISALNUM(char):
            return True
    return False


def best_tags(const float[:, ::1] scores not None, list words not None):
    """For each word, the tag that its characters score highest in sum."""
    cdef const Scores *row = checked(scores, words)
    cdef float[N_TAGS] sums
    cdef Py_ssize_t i, tag, best
    cdef str word
    tags = []
    for word in words:
        if has_letter_or_digit(word):
            sums, best = [0] * 36, 0
            for i in range(len(word)):
                for tag in range(N_TAGS):
                    sums[tag] += row[i].tags[tag]
            for tag in range(N_TAGS):
                best = tag if sums[tag] > sums[best] else best
            tags.append(TAGS[best])
        else:
            tags.append("_SP" if word.isspace() else "PU")
        row += len(word)
    return tags


def best_entities(const float[:, ::1] scores not None, list words not None, barred):
    """Viterbi's best (first word, last word + 1, kind). None has a word whose index is in `barred`
    or a line break, nor whitespace at an end."""
    cdef const Scores *row = checked(scores, words)
    cdef Py_ssize_t i, j, n, end = len(words)
    cdef int kind
    cdef str word
    cdef bint is_space, is_barred, has_barred = bool(barred)
    # The best scores so far: with no entity open, and with one of each kind, and where that began.
    cdef double closed = 0, before, middle, as_first, as_later, ending
    cdef double[N_KINDS] opened = [-INFINITY] * 18
    cdef Py_ssize_t[N_KINDS] first_words = [0] * 18
    cdef Stretch *path = <Stretch *>PyMem_Malloc(end * sizeof(Stretch))
    if path == NULL:
        raise MemoryError
    try:
        for i in range(end):
            word = words[i]
            n, before, path[i] = len(word), closed, Stretch(i, OUTSIDE)
            is_space = word[0].isspace()
            is_barred = (is_space and word != " ") or (has_barred and i in barred)
            for kind in range(N_KINDS):
                if is_barred or is_space:
                    opened[kind] += -INFINITY if is_barred else row.places[kind][INSIDE]
                    continue
                middle = 0
                for j in range(1, n - 1):
                    middle += row[j].places[kind][INSIDE]
                if n == 1:
                    as_first, as_later = before, opened[kind]
                else:
                    as_first = before + row.places[kind][BEGIN] + middle
                    as_later = opened[kind] + row.places[kind][INSIDE] + middle
                ending = as_first + row[n - 1].places[kind][UNIT if n == 1 else LAST]
                if ending > closed:
                    closed, path[i] = ending, Stretch(i, kind)
                ending = as_later + row[n - 1].places[kind][LAST]
                if ending > closed:
                    closed, path[i] = ending, Stretch(first_words[kind], kind)
                as_first += row[n - 1].places[kind][BEGIN if n == 1 else INSIDE]
                as_later += row[n - 1].places[kind][INSIDE]
                opened[kind] = max(as_first, as_later)
                first_words[kind] = i if as_first > as_later else first_words[kind]
            row += n
        entities = []
        while end:
            if path[end - 1].kind != OUTSIDE:
                entities.append((path[end - 1].first_word, end, KINDS[path[end - 1].kind]))
            end = path[end - 1].first_word
        return entities[::-1]
    finally:
        PyMem_Free(path)
