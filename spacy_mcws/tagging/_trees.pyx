# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""From the scores of words to a projective tree for each sentence, and its labels.

A word's row has its vector as a dependent and as a head, a score for each distance to its head,
and then its share of a label's hidden layer as a dependent and as a head.
"""

from cpython.bytearray cimport PyByteArray_AS_STRING
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.math cimport INFINITY

import numpy as np

cdef extern from "sums.h" nogil:
    enum:
        PRODUCT_BLOCK, SPLIT_BLOCK
    void multiply(const float *vector, const float *matrix, int n_rows, int stride, int n, float *out)
    void best_splits(const float *a, const float *b, int stride, int n_splits, int n, float *out)

cdef enum:
    LONGEST = 80  # words in one piece of a sentence: the time of Eisner's algorithm is cubic
    DISTANCES = 16
    WIDEST = 256

# The first is a root's. Then by turns a head to the right and to the left, ever farther.
N_DISTANCES = DISTANCES
cdef int[2 * LONGEST + 1] distances
cdef frozenset PAUSES = frozenset("，,；;：:")


def distance(int offset):
    """The class of a head's place, less its dependent's."""
    if not offset:
        return 0
    return 2 * sum([abs(offset) >= far for far in (2, 3, 4, 5, 8, 16)]) + 1 + (offset < 0)


distances[:] = [distance(offset) for offset in range(-LONGEST, LONGEST + 1)]

# Eisner's tables, by a span's length less one and its start. The head is at its left or right end.
cdef struct Chart:
    float *whole_left
    float *whole_right
    float *arc_left
    float *arc_right
    int stride


cdef inline int best_split(const float *a, const float *b, int stride, int n_splits) noexcept nogil:
    cdef int k, best = 0
    cdef float total, top = -INFINITY
    for k in range(n_splits):
        total = a[k * stride] + b[k - k * stride]
        best, top = k if total > top else best, total if total > top else top
    return best


cdef void follow(const Chart *c, int head, int end, int *heads) noexcept nogil:
    """Sets the heads of the words from `head` to `end`, which lies on either side of it."""
    cdef int row = c.stride, s = min(head, end), w = max(head, end) - s, child, k
    if w == 0:
        return
    if head < end:
        child = s + 1 + best_split(c.arc_left + row + s, c.whole_left + (w - 1) * row + s + 1, row, w)
    else:
        child = s + best_split(c.whole_right + s, c.arc_right + w * row + s, row, w)
    heads[child] = head
    follow(c, child, end, heads)
    s, w = min(head, child), max(head, child) - min(head, child)
    k = best_split(c.whole_left + s, c.whole_right + (w - 1) * row + s + 1, row, w)
    follow(c, s, s + k, heads)
    follow(c, s + w, s + k + 1, heads)


cdef void eisner(const float *arcs, int n, int row, float *tables, int *heads) noexcept nogil:
    """`arcs` is [dependent][head], with a root as its own head. `tables` has 4 * n rows of 0."""
    cdef Chart c = Chart(tables, tables + n * row, tables + 2 * n * row, tables + 3 * n * row, row)
    cdef int s, w, at, root = 0
    cdef float total, best = -INFINITY
    for w in range(1, n):
        at = w * row
        best_splits(c.whole_left, c.whole_right + at - row + 1, row, w, n - w, c.arc_left + at)
        for s in range(n - w):
            c.arc_right[at + s] = c.arc_left[at + s] + arcs[s * row + s + w]
            c.arc_left[at + s] += arcs[(s + w) * row + s]
        best_splits(c.arc_left + row, c.whole_left + at - row + 1, row, w, n - w, c.whole_left + at)
        best_splits(c.whole_right, c.arc_right + at, row, w, n - w, c.whole_right + at)
    for s in range(n):
        total = c.whole_right[s * row] + c.whole_left[(n - 1 - s) * row + s] + arcs[s * row + s]
        if total > best:
            best, root = total, s
    heads[root] = root
    follow(&c, root, 0, heads)
    follow(&c, root, n - 1, heads)


cdef class TreeDecoder:
    cdef tuple labels
    cdef int arc_width, label_width, n_scores
    cdef const float[:, ::1] by_distance, weights
    cdef const float[::1] bias

    def __cinit__(self, tuple labels not None, int arc_width,
                  const float[:, ::1] by_distance not None, const float[:, ::1] weights not None,
                  const float[::1] bias not None):
        """`by_distance` adds to a label's hidden layer, and `weights` is [hidden][label]."""
        self.labels, self.arc_width, self.label_width = labels, arc_width, weights.shape[0]
        self.by_distance, self.bias = by_distance, bias
        self.weights = np.pad(weights, [(0, 0), (0, -len(labels) % <int>PRODUCT_BLOCK)])
        self.n_scores = (2 * arc_width + DISTANCES + 2 * self.label_width + 3) & ~3
        if not (0 < len(labels) == weights.shape[1] == bias.shape[0] <= WIDEST
                and 0 < arc_width <= WIDEST and by_distance.shape[0] == DISTANCES
                and 0 < by_distance.shape[1] == self.label_width <= WIDEST):
            raise ValueError("the parser's arrays do not fit together")

    def parse(self, list words not None, list sentences not None, score, states):
        """Each word's head and label. A word at the start of any later span of characters starts
        a sentence. `score` takes `states` and the indices of some words, and gives their rows."""
        cdef list heads = [0] * len(words), deps = ["dep"] * len(words)
        cdef Py_ssize_t i, first = 0, offset = 0, start = 0, n_read = 1
        for i in range(1, len(words) + 1):
            offset += len(<str?>words[i - 1])
            while start < offset and n_read < len(sentences):
                start, n_read = sentences[n_read][0], n_read + 1
            if start == offset or i == len(words):
                self.sentence(words, first, i, score, states, heads, deps)
                first = i
        return heads, deps

    cdef sentence(self, list words, Py_ssize_t first, Py_ssize_t end, score, states, list heads,
                  list deps):
        cdef list kept = [i for i in range(first, end) if not (<str>words[i]).isspace()], piece
        cdef Py_ssize_t at, top, stop, start = 0, root = first, n = len(kept)
        while start < n:
            stop = min(start + LONGEST, n)
            for at in range(stop, start + LONGEST // 2 if stop < n else n, -1):
                if words[kept[at - 1]] in PAUSES:
                    stop = at
                    break
            piece = kept[start:stop]
            top = self.piece(score(states, piece), piece, heads, deps)
            root = root if start else top
            heads[top], deps[top] = root, "conj"
            start = stop
        if n < end - first:  # as in spaCy, whitespace hangs on the word before it, or else after it
            top = kept[0] if n else first
            for at in range(first, end):
                if (<str>words[at]).isspace():
                    heads[at] = top
                else:
                    top = at
        deps[root] = "ROOT"

    cdef Py_ssize_t piece(self, bytearray scores, list words, list heads, list deps) except -1:
        """Returns the root."""
        cdef int d, root = 0, n = len(words)
        cdef int row = max(n + SPLIT_BLOCK, (n + PRODUCT_BLOCK - 1) // PRODUCT_BLOCK * PRODUCT_BLOCK)
        cdef int[LONGEST] found
        if scores is None or len(scores) != <Py_ssize_t>(n * self.n_scores * sizeof(float)):
            raise ValueError("the scores do not fit the words")
        cdef const float *rows = <float *>PyByteArray_AS_STRING(scores)
        cdef float *arcs = <float *>PyMem_Calloc((5 * n + self.arc_width) * row, sizeof(float))
        if arcs == NULL:
            raise MemoryError
        self.score_arcs(rows, n, row, arcs + 5 * n * row, arcs)
        eisner(arcs, n, row, arcs + n * row, found)
        PyMem_Free(arcs)
        for d in range(n):
            root = d if found[d] == d else root
            heads[words[d]] = words[found[d]]
            deps[words[d]] = self.labels[self.best_label(rows, d, found[d])]
        return words[root]

    cdef void score_arcs(self, const float *rows, int n, int row, float *by_column,
                         float *arcs) noexcept:
        cdef int d, h, j, width = self.arc_width
        cdef const float *own
        for h in range(n):
            for j in range(width):
                by_column[j * row + h] = rows[h * self.n_scores + width + j]
        for d in range(n):
            own = rows + d * self.n_scores
            multiply(own, by_column, width, row, n, arcs + d * row)
            for h in range(n):
                arcs[d * row + h] += own[2 * width + distances[LONGEST + h - d]]

    cdef int best_label(self, const float *rows, int d, int h) noexcept:
        cdef int k, best = 0, n = self.bias.shape[0], start = 2 * self.arc_width + DISTANCES
        cdef const float *own = rows + d * self.n_scores + start
        cdef const float *head = rows + h * self.n_scores + start + self.label_width
        cdef const float *far = &self.by_distance[distances[LONGEST + h - d], 0]
        cdef float[WIDEST] hidden, sums
        cdef float total, top = -INFINITY
        for k in range(self.label_width):
            total = own[k] + head[k] + far[k]
            hidden[k] = total if total > 0 else <float>0
        multiply(hidden, &self.weights[0, 0], self.label_width, self.weights.shape[1], n, sums)
        for k in range(n):
            total = sums[k] + self.bias[k]
            best, top = k if total > top else best, total if total > top else top
        return best
