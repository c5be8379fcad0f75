"""Reads and writes a Doc's annotations as arrays: through its tokens, that takes twice as long."""

from cpython.pyport cimport PY_SSIZE_T_MAX
from libc.stdint cimport uint64_t

from spacy import attrs

cdef enum:  # spaCy's values of ENT_IOB
    INSIDE = 1
    OUTSIDE = 2
    BEGIN = 3

cdef list TEXT = [attrs.ORTH, attrs.SPACY, attrs.ENT_IOB]
cdef list STARTS = [attrs.SENT_START, attrs.IDX]
cdef list LABELS = [attrs.SPACY, attrs.TAG, attrs.POS, attrs.ENT_IOB, attrs.ENT_TYPE]


def words_of(doc):
    """The tokens' texts with the trailing spaces among them, and which of them are in entities."""
    cdef const uint64_t[:, ::1] rows = doc.to_array(TEXT)
    cdef Py_ssize_t i
    strings, words, in_entities = doc.vocab.strings, [], set()
    for i in range(rows.shape[0]):
        if rows[i, 2] == BEGIN or rows[i, 2] == INSIDE:
            in_entities.add(len(words))
        words.append(strings[rows[i, 0]])
        if rows[i, 1]:
            words.append(" ")
    return words, in_entities


def set_starts(doc, set offsets not None):
    """Where it is not set yet, whether a sentence starts: at these offsets."""
    array = doc.to_array(STARTS)
    cdef uint64_t[:, ::1] rows = array
    cdef Py_ssize_t i
    for i in range(rows.shape[0]):
        rows[i, 0] = rows[i, 0] or <uint64_t>(1 if rows[i, 1] in offsets else -1)
    doc.from_array(STARTS[:1], array[:, :1])


def set_labels(doc, list tags, list universal, list entities):
    """By the indices of `words_of`, and where they are not set yet. Each list may be None."""
    array = doc.to_array(LABELS)
    cdef uint64_t[:, ::1] rows = array
    cdef Py_ssize_t i, word = 0, start = 0, end = 0
    key, remaining = doc.vocab.strings.add, iter(entities or ())
    for i in range(rows.shape[0]):
        if tags is not None and not rows[i, 1]:
            rows[i, 1] = key(tags[word])
        if universal is not None and not rows[i, 2]:
            rows[i, 2] = key(universal[word])
        if word >= end:
            start, end, kind = next(remaining, (PY_SSIZE_T_MAX, PY_SSIZE_T_MAX, ""))
        if word >= start:
            rows[i, 3], rows[i, 4] = BEGIN if word == start else INSIDE, key(kind)
        elif entities is not None and not rows[i, 3]:
            rows[i, 3] = OUTSIDE
        word += 1 + rows[i, 0]
    doc.from_array(LABELS, array)
