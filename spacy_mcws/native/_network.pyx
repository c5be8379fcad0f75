# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""Owns the quantized arrays, checks every size that the kernels rely on, and calls a kernel."""

from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.bytearray cimport PyByteArray_AS_STRING, PyByteArray_FromStringAndSize
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND
from libc.stddef cimport ptrdiff_t
from libc.stdint cimport int8_t, int16_t, int32_t, uint8_t, uint32_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy

import numpy as np

from ..text._features cimport Features, Featurizer
from ..text._gaps cimport _CUT, checked, decode
from ..text._tables cimport HashTable, Slots

cdef extern from "Python.h" nogil:
    Py_UCS4 PyUnicode_READ(int kind, const void *data, Py_ssize_t index)

cdef extern from "engine.h" nogil:
    enum:
        CELLS, TILE, RUN, LEXICON_BLOCK, MATCH_SLOTS, TAGS, LEVELS, ZERO, PRESENT, GATE_ONE, STATE_ONE
        MATCH_BITS, LEXICON_ROWS, MAX_LENGTH

    ctypedef struct CLstm "Lstm":
        int n_tiles, reverse, input_column, n_inputs, output_column, state_column
        const int8_t *input_weights
        const int8_t *recurrent_weights
        const int32_t *offsets
        const float *scales
        const int16_t *char_gates
        int char_stride

    ctypedef struct CHead "Head":
        const CLstm *lstms
        int n_lstms
        uint32_t lexicon_bit
        int n_scores, n_scored
        const int16_t *scorer
        const float *scorer_scales
        const float *scorer_bias

    ctypedef struct CTrunk "Trunk":
        int n_columns, n_states, max_tiles, bigram_width, left_column, own_column, right_column
        int lexicon_width
        const uint8_t *bigrams
        const int16_t *lexicon
        const CLstm *lstms
        int n_lstms

    ctypedef struct Input:
        ptrdiff_t n
        const int32_t *chars
        const int32_t *bigrams
        const uint32_t *matches
        uint8_t *rows

    ctypedef int (*Forward)(const CTrunk *, const CHead *const *, int, const Input *,
                            float *) noexcept nogil
    Forward mcws_portable()
    Forward mcws_avx2()
    Forward mcws_avx512_bw()
    Forward mcws_avx512_vnni()
    Forward mcws_neon()

cdef extern from "turns.h" nogil:
    void give_turn()
    void take_turn()

cdef enum:
    MAX_LSTMS = 4
    ANY_CHARS = 0x110001

LAYOUT = dict(CELLS=CELLS, TILE=TILE, RUN=RUN, LEXICON_BLOCK=LEXICON_BLOCK, LEVELS=LEVELS,
              ZERO=ZERO, PRESENT=PRESENT, GATE_ONE=GATE_ONE, STATE_ONE=STATE_ONE,
              MATCH_BITS=MATCH_BITS)


cdef class Kernel:
    cdef Forward forward


cdef Kernel kernel(Forward forward):
    cdef Kernel result = Kernel()
    result.forward = forward
    return result if forward != NULL else None


# Those that this CPU can run, the fastest first.
KERNELS = {
    name: found
    for name, found in [("avx512-vnni", kernel(mcws_avx512_vnni())),
                        ("avx512-bw", kernel(mcws_avx512_bw())), ("avx2", kernel(mcws_avx2())),
                        ("neon", kernel(mcws_neon())), ("portable", kernel(mcws_portable()))]
    if found is not None
}


cdef int require(bint condition) except -1:
    if not condition:
        raise ValueError("the model's arrays do not fit together")
    return 0


cdef class Lstm:
    cdef CLstm c
    cdef Py_ssize_t n_chars
    cdef tuple arrays

    def __init__(self, *, const int8_t[:, ::1] input_weights not None,
                 const int8_t[:, ::1] recurrent_weights not None,
                 const int32_t[::1] offsets not None, const float[::1] scales not None,
                 const int16_t[:, ::1] char_gates not None, int input_column, int output_column,
                 int state_column, bint reverse):
        cdef int n_tiles = input_weights.shape[0], n_gates = n_tiles * TILE
        cdef bint reads_chars = char_gates.shape[0] > 1
        require(n_tiles > 0 and input_weights.shape[1] > 0 and char_gates.shape[0] > 0)
        require(input_weights.shape[1] % (8 * TILE) == 0)
        require(recurrent_weights.shape[0] == n_tiles)
        require(recurrent_weights.shape[1] == n_gates * CELLS)
        require(offsets.shape[0] == scales.shape[0] == char_gates.shape[1] == n_gates)
        require(min(input_column, output_column, state_column) >= 0)
        self.arrays = (input_weights, recurrent_weights, offsets, scales, char_gates)
        self.n_chars = char_gates.shape[0] if reads_chars else ANY_CHARS
        self.c = CLstm(n_tiles, reverse, input_column, input_weights.shape[1] // TILE,
                       output_column, state_column, &input_weights[0, 0], &recurrent_weights[0, 0],
                       &offsets[0], &scales[0], &char_gates[0, 0], n_gates * reads_chars)


cdef Py_ssize_t place(list lstms, const CTrunk *trunk, CLstm *target) except -1:
    """Copy the LSTMs that fit the trunk's rows. Returns how many characters all of them know."""
    cdef Lstm lstm
    cdef Py_ssize_t i, n_chars = ANY_CHARS
    require(len(lstms) <= MAX_LSTMS)
    for i, lstm in enumerate(lstms):
        require(lstm.c.n_tiles <= trunk.max_tiles)
        require(lstm.c.input_column + lstm.c.n_inputs <= trunk.n_columns)
        require(lstm.c.output_column + lstm.c.n_tiles * CELLS <= trunk.n_columns)
        require(lstm.c.state_column + lstm.c.n_tiles * CELLS <= trunk.n_states)
        target[i] = lstm.c
        n_chars = min(n_chars, lstm.n_chars)
    return n_chars


cdef class Trunk:
    """The embeddings and the shared layer."""

    cdef CTrunk c
    cdef CLstm[MAX_LSTMS] lstms
    cdef Py_ssize_t n_chars, n_bigrams
    cdef tuple arrays

    def __init__(self, *, const uint8_t[:, ::1] bigrams not None,
                 const int16_t[:, ::1] lexicon not None, list lstms, int left_column,
                 int own_column, int right_column, int n_columns, int n_states, int max_tiles):
        cdef int width = bigrams.shape[1], lexicon_width = lexicon.shape[1]
        require(lexicon_width % LEXICON_BLOCK == 0 and lexicon.shape[0] == LEXICON_ROWS + 1)
        require(n_states > 0 and n_states % CELLS == 0)
        require(0 <= left_column <= n_columns - width - lexicon_width)
        require(0 <= own_column <= n_columns - MATCH_SLOTS and 0 <= right_column <= n_columns - width)
        self.arrays = (bigrams, lexicon, tuple(lstms))
        self.n_bigrams = bigrams.shape[0]
        self.c = CTrunk(n_columns, n_states, max_tiles, width, left_column, own_column,
                        right_column, lexicon_width, &bigrams[0, 0], &lexicon[0, 0],
                        &self.lstms[0], len(lstms))
        self.n_chars = place(lstms, &self.c, self.lstms)


cdef class Head:
    """One criterion's private layer, scorer and transitions."""

    cdef CHead c
    cdef CLstm[MAX_LSTMS] lstms
    cdef float[TAGS * TAGS] transitions
    cdef Trunk trunk
    cdef Py_ssize_t n_chars
    cdef tuple arrays

    def __init__(self, Trunk trunk not None, list lstms, const int16_t[:, ::1] scorer not None,
                 const float[::1] scales not None, const float[::1] bias not None,
                 const float[:, ::1] transitions not None, uint32_t lexicon_bit):
        require(scorer.shape[0] == scales.shape[0] == bias.shape[0] > 0)
        require(scorer.shape[0] % TAGS == 0 and scorer.shape[1] % CELLS == 0)
        require(0 < scorer.shape[1] <= trunk.c.n_states)
        require(transitions.shape[0] == transitions.shape[1] == TAGS)
        memcpy(self.transitions, &transitions[0, 0], sizeof(self.transitions))
        self.trunk = trunk
        self.arrays = (scorer, scales, bias, tuple(lstms))
        self.n_chars = place(lstms, &trunk.c, self.lstms)
        self.c = CHead(&self.lstms[0], len(lstms), lexicon_bit, scorer.shape[0], scorer.shape[1],
                       &scorer[0, 0], &scales[0], &bias[0])


# A string's characters, which can be read without the GIL, and where its scores go.
cdef struct Line:
    const void *data
    int kind
    Py_ssize_t n
    float *scores
    const unsigned char *words  # the gaps, for a tagger's head to read; else NULL
    uint8_t *rows  # for a caller that reads the rows, and each character's row of the table
    int32_t *chars


cdef Line line_of(str text) except *:
    if text is None or not 0 < len(text) <= MAX_LENGTH:
        raise ValueError(f"the network reads 1 to {MAX_LENGTH} characters at a time")
    return Line(PyUnicode_DATA(text), PyUnicode_KIND(text), len(text), NULL, NULL, NULL, NULL)


cdef void gather(const CTrunk *trunk, Line line, int column, int width,
                 uint8_t *state) noexcept nogil:
    cdef Py_ssize_t j, last, first = 0
    cdef const uint8_t *a
    cdef const uint8_t *b
    for last in range(line.n):
        if line.words[last + 1] == _CUT:
            a, b = line.rows + first * trunk.n_columns, line.rows + last * trunk.n_columns
            for j in range(width):
                state[j] = (a[column + j] + b[column + j] + 1) >> 1
            memcpy(state + width, a + trunk.right_column, trunk.bigram_width)
            state += width + trunk.bigram_width
            memcpy(state, line.chars + first, sizeof(int32_t))
            memcpy(state + sizeof(int32_t), line.chars + last, sizeof(int32_t))
            state += 2 * sizeof(int32_t)
            first = last + 1


cdef class Runner:
    """A trunk, with its featurizer and a kernel. Each call lets go of the GIL once."""

    cdef Trunk trunk
    cdef Featurizer featurizer
    cdef Forward forward

    def __cinit__(self, Trunk trunk not None, Featurizer featurizer not None,
                  Kernel kernel not None):
        require(featurizer.n_bigrams <= trunk.n_bigrams and featurizer.n_chars <= trunk.n_chars)
        require(kernel.forward != NULL)
        self.trunk, self.featurizer, self.forward = trunk, featurizer, kernel.forward

    def emit(self, tuple texts not None, tuple heads not None, HashTable hints):
        """For each text, its scores: heads × characters × tags."""
        cdef Py_ssize_t i, n_texts = len(texts), n_heads = len(heads)
        cdef const Slots *hint_slots = NULL if hints is None else &hints.view
        cdef float[:, :, ::1] scores
        cdef bint failed = False
        results = []
        cdef Line *lines = <Line *>PyMem_Malloc(n_texts * sizeof(Line) + n_heads * sizeof(CHead *))
        if lines == NULL:
            raise MemoryError
        cdef const CHead **chosen = <const CHead **>(lines + n_texts)
        try:
            for i in range(n_heads):
                chosen[i] = self.check(heads[i])
            for i in range(n_texts):
                lines[i] = line_of(texts[i])
                results.append(np.empty((n_heads, lines[i].n, TAGS), dtype=np.float32))
                scores = results[i]
                lines[i].scores = &scores[0, 0, 0]
            with nogil:
                give_turn()
                for i in range(n_texts):
                    failed = failed or self.run(lines[i], chosen, n_heads, hint_slots, NULL, NULL)
                take_turn()
        finally:
            PyMem_Free(lines)
        if failed:
            raise MemoryError
        return results

    def decode(self, str text, Head head, HashTable hints, bytearray constraints not None):
        """The gaps that `viterbi` would find in the scores of `emit`."""
        cdef Line line = line_of(text)
        cdef const CHead *chosen = self.check(head)
        cdef const Slots *hint_slots = NULL if hints is None else &hints.view
        cdef bint failed
        result = PyByteArray_FromStringAndSize(<char *>checked(constraints, line.n), line.n + 1)
        cdef unsigned char *gaps = <unsigned char *>PyByteArray_AS_STRING(result)
        with nogil:
            give_turn()
            failed = self.run(line, &chosen, 1, hint_slots, head.transitions, gaps)
            take_turn()
        if failed:
            raise MemoryError
        return result

    def score(self, str text, Head head not None, bytes gaps not None, int state_column,
              int state_width):
        """A tagger's scores for a text that is cut already, characters × labels, and its words'
        states as bytes. Each word has the mean of those columns at its first and last character,
        its first bigram, and then as int32 the rows of those two characters in the table. With a
        `state_width` of 0 there are none."""
        cdef Line line = line_of(text)
        cdef const CHead *chosen = self.check(head, head.c.n_scores)
        cdef const CTrunk *trunk = &self.trunk.c
        cdef bint failed
        require(len(gaps) == line.n + 1)
        require(state_width >= 0 and 0 <= state_column <= trunk.n_columns - state_width)
        result = np.empty((line.n, chosen.n_scores), dtype=np.float32)
        cdef float[:, ::1] scores = result
        cdef Py_ssize_t n_words = gaps.count(_CUT, 1) if state_width else 0
        states = PyByteArray_FromStringAndSize(
            NULL, n_words * (state_width + trunk.bigram_width + 2 * sizeof(int32_t)))
        cdef uint8_t *state = <uint8_t *>PyByteArray_AS_STRING(states)
        line.scores, line.words = &scores[0, 0], gaps
        if n_words:
            line.chars = <int32_t *>calloc(line.n, sizeof(int32_t) + trunk.n_columns)
            if line.chars == NULL:
                raise MemoryError
            line.rows = <uint8_t *>(line.chars + line.n)
        with nogil:
            failed = self.run(line, &chosen, 1, NULL, NULL, NULL)
            if n_words and not failed:
                gather(trunk, line, state_column, state_width, state)
            free(line.chars)
        if failed:
            raise MemoryError
        return result, states

    cdef const CHead *check(self, Head head, int n_scores=TAGS) except NULL:
        require(head is not None and head.trunk is self.trunk and head.c.n_scores == n_scores)
        require(self.featurizer.n_chars <= head.n_chars)
        return &head.c

    cdef bint run(self, Line line, const CHead **heads, Py_ssize_t n_heads, const Slots *hints,
                  const float *transitions, unsigned char *gaps) noexcept nogil:
        """Writes the line's scores or, given `transitions`, turns the constraints in `gaps` into
        the gaps. True if memory ran out."""
        cdef Py_ssize_t i, side, n = line.n
        cdef Py_UCS4 *codes = <Py_UCS4 *>malloc((4 + MATCH_SLOTS + TAGS) * (n + 1) * sizeof(Py_UCS4))
        if codes == NULL:
            return True
        cdef Features features = Features(n, <int32_t *>codes + n, <int32_t *>codes + 2 * n,
                                          <uint32_t *>codes + 3 * n + 1)
        cdef Input input = Input(n, features.chars, features.bigrams, features.matches, line.rows)
        cdef float *scores = <float *>(features.matches + n * MATCH_SLOTS)
        cdef unsigned char *constraints = <unsigned char *>(scores + n * TAGS)
        for i in range(n):
            codes[i] = PyUnicode_READ(line.kind, line.data, i)
        cdef bint failed = self.featurizer.fill(codes, &features, hints, NULL)
        if line.chars and not failed:
            memcpy(line.chars, features.chars, n * sizeof(int32_t))
        if line.words and not failed:
            # The head's own first two matches say that a word begins here, and that one ends.
            for i in range(n):
                for side in range(2):
                    features.matches[i * MATCH_SLOTS + side] |= (
                        heads[0].lexicon_bit * (line.words[i + side] == _CUT))
        failed = failed or self.forward(&self.trunk.c, heads, <int>n_heads, &input,
                                        scores if transitions else line.scores)
        if transitions and not failed:
            memcpy(constraints, gaps, n + 1)
            decode(scores, transitions, codes, n, constraints, gaps)
        free(codes)
        return failed


cdef class WordRunner:
    """A head over words, which reads the states that `Runner.score` gave. In place of the two
    characters' rows in the tagger's table, it reads their vectors in `chars`."""

    cdef Head head
    cdef const uint8_t[:, :, ::1] chars  # [row][first or last][width]
    cdef Py_ssize_t width
    cdef Forward forward

    def __cinit__(self, Head head not None, const uint8_t[:, :, ::1] chars not None,
                  Py_ssize_t width, Kernel kernel not None):
        require(chars.shape[0] > 0 and chars.shape[1] == 2 and kernel.forward != NULL)
        require(0 <= width <= head.trunk.c.n_columns - 2 * chars.shape[2])
        self.head, self.chars, self.width, self.forward = head, chars, width, kernel.forward

    def score(self, bytearray states not None, list words not None):
        """For the words at these indices, as one sentence, their scores as floats in a row."""
        cdef const CHead *head = &self.head.c
        cdef const CTrunk *trunk = &self.head.trunk.c
        cdef Py_ssize_t i, side, word, n = len(words), char_width = self.chars.shape[2]
        cdef Py_ssize_t stride = self.width + 2 * sizeof(int32_t)
        cdef const uint8_t *state
        cdef int32_t char_row
        cdef bint failed
        require(0 < n <= MAX_LENGTH)
        result = PyByteArray_FromStringAndSize(NULL, n * head.n_scores * sizeof(float))
        cdef float *scores = <float *>PyByteArray_AS_STRING(result)
        cdef int32_t *zeros = <int32_t *>calloc(n, sizeof(int32_t) + trunk.n_columns)
        if zeros == NULL:
            raise MemoryError
        cdef Input input = Input(n, zeros, NULL, NULL, <uint8_t *>(zeros + n))
        cdef uint8_t *row = input.rows
        try:
            for i in range(n):
                word = words[i]
                require(0 <= word < len(states) // stride)
                state = <uint8_t *>PyByteArray_AS_STRING(states) + word * stride
                memcpy(row, state, self.width)
                for side in range(2):
                    memcpy(&char_row, state + self.width + side * sizeof(int32_t), sizeof(int32_t))
                    require(0 <= char_row < self.chars.shape[0])
                    memcpy(row + self.width + side * char_width, &self.chars[char_row, side, 0],
                           char_width)
                row += trunk.n_columns
            with nogil:
                failed = self.forward(trunk, &head, 1, &input, scores)
        finally:
            free(zeros)
        if failed:
            raise MemoryError
        return result
