# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""From the scores of characters to the tags of words, and to entities made of whole words.

A character's row has a score for each tag, and then one for each place in each kind of entity.
Being outside any entity scores 0.
"""

from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.unicode cimport Py_UNICODE_ISALNUM
from libc.math cimport INFINITY

from ..text._gaps cimport _CUT, _JOIN

cdef enum:
    BEGIN, INSIDE, LAST, UNIT, N_PLACES

cdef enum:
    OUTSIDE = -1

# The last stretch of the best path up to a word's end: an entity, or a word outside any.
cdef struct Stretch:
    Py_ssize_t first_word
    Py_ssize_t kind

# The best path so far that ends in an unfinished entity of one kind.
cdef struct Open:
    Py_ssize_t first_word
    double score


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


cdef const float *checked(const float[:, ::1] scores, list words, Py_ssize_t n_scores) except NULL:
    cdef Py_ssize_t n_chars = 0
    for word in words:
        if len(<str?>word) == 0:
            raise ValueError("a word is empty")
        n_chars += len(<str>word)
    if not 0 < n_chars == scores.shape[0] or not 0 < n_scores <= scores.shape[1]:
        raise ValueError("the scores do not fit the words")
    return &scores[0, 0]


cdef bint has_letter_or_digit(str word) noexcept:
    for char in word:
        if Py_UNICODE_ISALNUM(char):
            return True
    return False


def best_tags(const float[:, ::1] scores not None, list words not None, tuple tags not None):
    """For each word, the tag that its characters score highest in sum."""
    cdef Py_ssize_t i, tag, best, n_tags = len(tags), width = scores.shape[1]
    cdef const float *row = checked(scores, words, n_tags)
    cdef float *sums = <float *>PyMem_Malloc(n_tags * sizeof(float))
    cdef str word
    if sums == NULL:
        raise MemoryError
    try:
        found = []
        for word in words:
            if has_letter_or_digit(word):
                best = 0
                for tag in range(n_tags):
                    sums[tag] = row[tag]
                for i in range(1, len(word)):
                    for tag in range(n_tags):
                        sums[tag] += row[i * width + tag]
                for tag in range(n_tags):
                    best = tag if sums[tag] > sums[best] else best
                found.append(tags[best])
            else:
                found.append("_SP" if word.isspace() else "PU")
            row += len(word) * width
        return found
    finally:
        PyMem_Free(sums)


def best_entities(const float[:, ::1] scores not None, list words not None, barred,
                  Py_ssize_t n_tags, tuple kinds not None):
    """Viterbi's best (first word, last word + 1, kind). None has a word whose index is in `barred`
    or a line break, nor whitespace at an end."""
    cdef Py_ssize_t i, j, n, kind, end = len(words), n_kinds = len(kinds), width = scores.shape[1]
    if n_tags < 0:
        raise ValueError("the scores do not fit the words")
    cdef const float *row = checked(scores, words, n_tags + n_kinds * N_PLACES) + n_tags
    cdef const float *first
    cdef const float *last
    cdef str word
    cdef bint is_space, is_barred, has_barred = bool(barred)
    cdef double closed = 0, before, middle, as_first, as_later, ending  # `closed` has none open
    cdef Stretch *path = <Stretch *>PyMem_Malloc(end * sizeof(Stretch) + n_kinds * sizeof(Open))
    if path == NULL:
        raise MemoryError
    cdef Open *opened = <Open *>(path + end)
    try:
        for kind in range(n_kinds):
            opened[kind] = Open(0, -INFINITY)
        for i in range(end):
            word = words[i]
            n, before, path[i] = len(word), closed, Stretch(i, OUTSIDE)
            is_space = word[0].isspace()
            is_barred = (is_space and word != " ") or (has_barred and i in barred)
            for kind in range(n_kinds):
                first = row + kind * N_PLACES
                last = first + (n - 1) * width
                if is_barred or is_space:
                    opened[kind].score += -INFINITY if is_barred else first[INSIDE]
                    continue
                middle = 0
                for j in range(1, n - 1):
                    middle += first[j * width + INSIDE]
                if n == 1:
                    as_first, as_later = before, opened[kind].score
                else:
                    as_first = before + first[BEGIN] + middle
                    as_later = opened[kind].score + first[INSIDE] + middle
                ending = as_first + last[UNIT if n == 1 else LAST]
                if ending > closed:
                    closed, path[i] = ending, Stretch(i, kind)
                ending = as_later + last[LAST]
                if ending > closed:
                    closed, path[i] = ending, Stretch(opened[kind].first_word, kind)
                as_first += last[BEGIN if n == 1 else INSIDE]
                as_later += last[INSIDE]
                opened[kind].score = max(as_first, as_later)
                opened[kind].first_word = i if as_first > as_later else opened[kind].first_word
            row += n * width
        entities = []
        while end:
            if path[end - 1].kind != OUTSIDE:
                entities.append((path[end - 1].first_word, end, kinds[path[end - 1].kind]))
            end = path[end - 1].first_word
        return entities[::-1]
    finally:
        PyMem_Free(path)
