# cython: boundscheck=False, wraparound=False
"""Reads and writes a Doc's annotations as arrays: through its tokens, that takes far longer."""

from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.stdint cimport uint64_t

from spacy import attrs

cdef enum:  # spaCy's values of ENT_IOB
    INSIDE = 1
    OUTSIDE = 2
    BEGIN = 3

cdef enum:
    N_CACHED = 1 << 16

# A key is its string's hash, in any vocab. A vocab decodes the string anew each time.
cdef uint64_t[N_CACHED] cached_keys
cdef list cached_strings = [""] * N_CACHED


cdef str string_of(uint64_t key, strings):
    cdef Py_ssize_t slot = key % N_CACHED
    if cached_keys[slot] == key:
        return <str>cached_strings[slot]
    cdef str string = strings[key]
    if len(string) < 32:
        cached_keys[slot], cached_strings[slot] = key, string
    return string


cdef uint64_t key_of(label, dict keys, strings) except? 0:
    key = keys.get(label)
    if key is None:
        key = keys[label] = strings.add(label)
    return key


def words_of(doc):
    """The texts of a Doc's or a Span's tokens, with the trailing spaces among them, and its
    entities by the indices of those."""
    cdef const uint64_t[:, ::1] rows = doc.to_array(
        [attrs.ORTH, attrs.SPACY, attrs.ENT_IOB, attrs.ENT_TYPE])
    cdef Py_ssize_t i, start = -1
    cdef list words = [], entities = []
    strings = doc.vocab.strings
    for i in range(rows.shape[0]):
        if rows[i, 2] != BEGIN and rows[i, 2] != INSIDE:
            start = -1
        else:
            if rows[i, 2] == BEGIN or start < 0:
                start = len(words)
            else:
                entities.pop()
            entities.append((start, len(words) + 1, string_of(rows[i, 3], strings)))
        words.append(string_of(rows[i, 0], strings))
        if rows[i, 1]:
            words.append(" ")
    return words, entities


def set_starts(doc, list sentences not None, bint overwrite):
    """The first token starts a sentence, and so does one at the start of any later span."""
    array = doc.to_array([attrs.SENT_START, attrs.IDX])
    cdef uint64_t[:, ::1] rows = array
    cdef Py_ssize_t i, start = 0, n_read = 1
    for i in range(rows.shape[0]):
        while start < <Py_ssize_t>rows[i, 1] and n_read < len(sentences):
            start, n_read = sentences[n_read][0], n_read + 1
        if overwrite or not rows[i, 0]:
            rows[i, 0] = <uint64_t>(1 if <Py_ssize_t>rows[i, 1] == start else -1)
    doc.from_array([attrs.SENT_START], array[:, :1])


def set_labels(doc, list tags, list pos, list entities, bint overwrite, dict keys not None):
    """By the indices of `words_of`. A list that is None is not written. `keys` remembers the
    labels that the Doc's vocab has been given."""
    names = [attrs.TAG, attrs.POS, attrs.ENT_IOB, attrs.ENT_TYPE]
    array = doc.to_array([*names, attrs.SPACY])
    cdef uint64_t[:, ::1] rows = array
    cdef Py_ssize_t i, word = 0, start = 0, end = 0, n_read = 0
    cdef Py_ssize_t n_words = rows.shape[0]
    cdef uint64_t kind = 0
    for i in range(rows.shape[0]):
        n_words += rows[i, 4]
    if (tags is not None and len(tags) != n_words) or (pos is not None and len(pos) != n_words):
        raise ValueError("the labels do not fit the Doc")
    strings = doc.vocab.strings
    for i in range(rows.shape[0]):
        if tags is not None and (overwrite or not rows[i, 0]):
            rows[i, 0] = key_of(tags[word], keys, strings)
        if pos is not None and (overwrite or not rows[i, 1]):
            rows[i, 1] = key_of(pos[word], keys, strings)
        if entities is not None:
            while word >= end and n_read < len(entities):
                start, end, label = entities[n_read]
                kind, n_read = key_of(label, keys, strings), n_read + 1
            if start <= word < end:
                rows[i, 2], rows[i, 3] = BEGIN if word == start else INSIDE, kind
            else:
                rows[i, 2], rows[i, 3] = OUTSIDE, 0
        word += 1 + rows[i, 4]
    doc.from_array(names, array[:, :4])


def sentences_of(doc):
    """The span of each sentence, with its whitespace, or None if a token's start is not set."""
    cdef const uint64_t[:, ::1] rows = doc.to_array([attrs.SENT_START, attrs.IDX, attrs.LENGTH])
    cdef Py_ssize_t i, start = 0, n = rows.shape[0]
    cdef list spans = []
    for i in range(1, n):
        if rows[i, 0] == 0:
            return None
        if rows[i, 0] == 1:
            spans.append((start, rows[i, 1]))
            start = rows[i, 1]
    return [*spans, (start, rows[n - 1, 1] + rows[n - 1, 2])] if n else spans


def set_trees(doc, list heads not None, list deps not None, bint overwrite, dict keys not None):
    """By the indices of `words_of`. A word is its own lemma."""
    names = [attrs.HEAD, attrs.DEP, attrs.LEMMA]
    array = doc.to_array([*names, attrs.ORTH, attrs.SPACY])
    cdef uint64_t[:, ::1] rows = array
    cdef Py_ssize_t i, head, word = 0, n_words = len(heads)
    cdef Py_ssize_t *tokens = <Py_ssize_t *>PyMem_Calloc(n_words + 1, sizeof(Py_ssize_t))
    if tokens == NULL:
        raise MemoryError
    strings = doc.vocab.strings
    try:
        for i in range(rows.shape[0]):
            tokens[min(word, n_words)] = i
            word += 1 + rows[i, 4]
        if not word == n_words == len(deps):
            raise ValueError("the trees do not fit the Doc")
        word = 0
        for i in range(rows.shape[0]):
            head = heads[word]
            if not 0 <= head < n_words:
                raise ValueError("the trees do not fit the Doc")
            rows[i, 0], rows[i, 1] = <uint64_t>(tokens[head] - i), key_of(deps[word], keys, strings)
            if overwrite or not rows[i, 2]:
                rows[i, 2] = rows[i, 3]
            word += 1 + rows[i, 4]
    finally:
        PyMem_Free(tokens)
    doc.from_array(names, array[:, :3])
