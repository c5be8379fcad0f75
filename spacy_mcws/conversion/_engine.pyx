# cython: boundscheck=False, wraparound=False, cdivision=True
"""The binding of the C code in `src`. `model_file.check_arrays` makes its reads safe."""

from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.unicode cimport PyUnicode_4BYTE_KIND, PyUnicode_AsUCS4Copy, PyUnicode_FromKindAndData
from libc.stddef cimport ptrdiff_t
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t

import numpy as np


cdef extern from "converter.h" nogil:
    enum:
        N_CODES, N_REGIONS, MAX_CANDIDATES, MAX_WORD, N_TAGS, N_VOTE_KINDS, N_LOCAL_FEATURES
        N_FEATURES, WINDOW, EMBEDDING_WIDTH, HIDDEN_WIDTH, WEIGHT_SCALE, SETTLES, ALERTS
        CUT_REACH, MANY
    const uint64_t HASH_SEED

    ctypedef struct Slot:
        uint32_t print
        uint32_t value
    ctypedef struct Table:
        const Slot *slots
        size_t n_slots
        unsigned char *filter
    ctypedef struct Character:
        pass
    ctypedef struct Cell:
        unsigned char length
    ctypedef struct Evidence:
        uint64_t features[N_FEATURES]
    ctypedef struct Line:
        const uint32_t *text
        Cell *cells
        ptrdiff_t length
    ctypedef struct Model:
        const Character *characters
        const uint32_t *forms
        Table lexicon, votes, weights, shortcuts
        const float *vote_weights
        const float *char_vectors
        const float *tag_vectors
        const float *hidden_weights
        const float *output_weights
        float network_margin

    uint64_t hash_extend(uint64_t, uint64_t)
    uint32_t hash_print(uint64_t)
    size_t table_find(const Table *, uint64_t)
    void table_fill_filter(Table *)
    void table_get_many(const Table *, const uint64_t *, int, uint32_t *)
    const uint32_t *forms_of(const Model *, uint32_t, int)
    void fold_line(const Model *, Line *)
    void cut_line(const Model *, Line *)
    int64_t span_lead(const Line *, ptrdiff_t, ptrdiff_t, int)
    void gather_evidence(const Model *, const Line *, ptrdiff_t, Evidence *)
    int score_candidates(const Model *, const Line *, ptrdiff_t, int, float *)
    void convert_line(const Model *, Line *, int, uint32_t *)


SIZES = {
    "N_CODES": N_CODES, "N_REGIONS": N_REGIONS, "MAX_CANDIDATES": MAX_CANDIDATES,
    "MAX_WORD": MAX_WORD, "N_TAGS": N_TAGS, "N_VOTE_KINDS": N_VOTE_KINDS,
    "N_LOCAL_FEATURES": N_LOCAL_FEATURES, "N_FEATURES": N_FEATURES, "WINDOW": WINDOW,
    "EMBEDDING_WIDTH": EMBEDDING_WIDTH, "HIDDEN_WIDTH": HIDDEN_WIDTH, "WEIGHT_SCALE": WEIGHT_SCALE,
    "SETTLES": SETTLES, "ALERTS": ALERTS,
}

cdef enum:
    PERCENT_FULL = 70

EVIDENCE = np.dtype([
    ("features", np.uint64, N_FEATURES),
    ("votes", np.uint32, MAX_CANDIDATES),
    ("window", np.uint32, WINDOW),
    ("tags", np.uint32, WINDOW),
], align=True)
assert EVIDENCE.itemsize == sizeof(Evidence)


def hash_text(str text not None):
    cdef uint64_t hash = HASH_SEED
    cdef Py_UCS4 code
    for code in text:
        hash = hash_extend(hash, <uint64_t>code)
    return hash


def extend_hashes(const uint64_t[::1] hashes, const uint64_t[::1] items):
    if len(hashes) != len(items):
        raise ValueError("Expected an item for each hash.")
    extended = np.empty(len(hashes), dtype=np.uint64)
    cdef uint64_t[::1] view = extended
    cdef Py_ssize_t i
    for i in range(len(hashes)):
        view[i] = hash_extend(hashes[i], items[i])
    return extended


def make_table(const uint64_t[::1] hashes, const uint32_t[::1] values):
    if len(hashes) != len(values):
        raise ValueError("Expected a value for each hash.")
    slots = np.zeros((len(hashes) * 100 // PERCENT_FULL + 1, 2), dtype=np.uint32)
    cdef uint32_t[:, ::1] view = slots
    cdef Table table = as_table(slots)
    cdef Py_ssize_t i, slot
    for i in range(len(hashes)):
        slot = table_find(&table, hashes[i])
        view[slot, 0] = hash_print(hashes[i])
        view[slot, 1] = values[i]
    return slots


cdef Table as_table(const uint32_t[:, ::1] slots):
    return Table(<const Slot *>&slots[0, 0], slots.shape[0], NULL)


cdef object add_filter(Table *table):
    """Returns the filter's owner."""
    owner = bytearray(table.n_slots)
    table.filter = owner
    table_fill_filter(table)
    return owner


cdef const uint32_t *as_codes(array) except NULL:
    cdef const uint32_t[::1] view = array.reshape(-1)
    return &view[0]


cdef const float *as_floats(array) except NULL:
    cdef const float[::1] view = array.reshape(-1)
    return &view[0]


cdef class Weights:
    """Weights of two decimals, by the hash of what they weigh."""

    cdef Table table
    cdef object slots, filter  # own what `table` points at

    def __cinit__(self, dict weights not None):
        hashes = np.fromiter(weights, np.uint64, len(weights))
        values = np.rint(np.fromiter(weights.values(), float, len(weights)) * 100).astype(np.int32)
        hashes = extend_hashes(hashes, np.zeros_like(hashes))
        self.slots = make_table(hashes, values.view(np.uint32))
        self.table = as_table(self.slots)
        self.filter = add_filter(&self.table)

    cdef int64_t total(self, uint64_t *hashes, int n) noexcept:
        """Of up to MANY hashes, which it overwrites."""
        cdef uint32_t weights[MANY]
        cdef int64_t total = 0
        for i in range(n):
            hashes[i] = hash_extend(hashes[i], 0)
        table_get_many(&self.table, hashes, n, weights)
        for i in range(n):
            total += <int32_t>weights[i]
        return total

    def of_pairs(self, str text not None):
        """The sum over each two characters in a row. Pairs with an ASCII one have no weight."""
        cdef uint64_t hashes[MANY]
        cdef uint64_t last = 0
        cdef int64_t total = 0
        cdef int n = 0
        cdef Py_UCS4 code
        for code in text:
            hashes[n] = hash_extend(hash_extend(HASH_SEED, last), <uint64_t>code)
            n += (last > 127) & (code > 127)
            last = <uint64_t>code
            if n == MANY:
                total, n = total + self.total(hashes, n), 0
        return (total + self.total(hashes, n)) / 100.0


cdef enum:
    MOST_NEAR = 64
    LEAD_REACH = 4


cdef struct Near:  # the text around a span, within its line
    uint32_t codes[MOST_NEAR]
    Cell cells[MOST_NEAR + 1]
    Line line
    Py_ssize_t first


cdef class Lines:
    """A text's code points, with one call's scratch space, so that threads share nothing."""

    cdef uint32_t *codes
    cdef Py_ssize_t length, start
    cdef Line line

    def __cinit__(self, str text not None):
        cdef Py_ssize_t longest = 0
        self.codes = <uint32_t *>PyUnicode_AsUCS4Copy(text)
        self.length = len(text)
        self.rewind()
        while self.advance():
            longest = max(longest, self.line.length)
        self.rewind()
        self.line.cells = <Cell *>PyMem_Malloc((longest + 1) * sizeof(Cell))
        if not self.line.cells:
            raise MemoryError()

    def __dealloc__(self):
        PyMem_Free(self.codes)
        PyMem_Free(self.line.cells)

    cdef void rewind(self) noexcept nogil:
        self.start = 0
        self.line.length = -1

    cdef bint advance(self) noexcept nogil:
        self.start += self.line.length + 1
        if self.start >= self.length:
            return False
        cdef Py_ssize_t end = self.start
        while end < self.length and self.codes[end] != 10 and self.codes[end] != 13:
            end += 1
        self.line.text = self.codes + self.start
        self.line.length = end - self.start
        return True


cdef int check_region(int region) except -1:
    if not 0 <= region < N_REGIONS:
        raise ValueError(f"No region has the number {region}.")
    return 0


cdef class Engine:
    cdef Model model
    cdef dict arrays  # owns what `model` points at

    def __cinit__(self, arrays):
        self.arrays = {name: np.require(a, requirements=["C", "A"]) for name, a in arrays.items()}
        arrays = self.arrays
        self.model.characters = <const Character *>as_codes(arrays["characters"])
        self.model.forms = as_codes(arrays["forms"])
        self.model.lexicon = as_table(arrays["lexicon"])
        self.model.votes = as_table(arrays["votes"])
        self.model.weights = as_table(arrays["weights"])
        arrays["filters"] = add_filter(&self.model.lexicon), add_filter(&self.model.weights)
        self.model.shortcuts = as_table(arrays["shortcuts"])
        self.model.vote_weights = as_floats(arrays["vote_weights"])
        self.model.char_vectors = as_floats(arrays["char_vectors"])
        self.model.tag_vectors = as_floats(arrays["tag_vectors"])
        self.model.hidden_weights = as_floats(arrays["hidden_weights"])
        self.model.output_weights = as_floats(arrays["output_weights"])
        self.model.network_margin = arrays["network_margin"][0]

    cdef void analyse(self, Lines lines) noexcept:
        fold_line(&self.model, &lines.line)
        cut_line(&self.model, &lines.line)

    cdef int cut_near(
        self, Near *near, str text, Py_ssize_t start, Py_ssize_t end, Py_ssize_t reach
    ) except -1:
        if not 0 <= start < end <= min(len(text), start + MOST_NEAR - 2 * reach):
            raise ValueError("Expected a short span inside the text.")
        cdef Py_ssize_t i, first = start, last = end
        while first > max(0, start - reach) and text[first - 1] not in "\r\n":
            first -= 1
        while last < min(len(text), end + reach) and text[last] not in "\r\n":
            last += 1
        for i in range(first, last):
            near.codes[i - first] = <uint32_t><Py_UCS4>text[i]
        near.first, near.line.length = first, last - first
        near.line.text, near.line.cells = &near.codes[0], &near.cells[0]
        fold_line(&self.model, &near.line)
        cut_line(&self.model, &near.line)
        return 0

    def lead(self, str text not None, Py_ssize_t start, Py_ssize_t end, bint as_one):
        cdef Near near
        end = min(end, start + MOST_NEAR - 2 * LEAD_REACH)
        self.cut_near(&near, text, start, end, LEAD_REACH)
        return span_lead(&near.line, start - near.first, end - near.first, as_one)

    def weigh(self, str text not None, Py_ssize_t offset, Weights weights not None):
        cdef Near near
        cdef Evidence evidence
        cdef int f
        self.cut_near(&near, text, offset, offset + 1, CUT_REACH)
        gather_evidence(&self.model, &near.line, offset - near.first, &evidence)
        for f in range(N_LOCAL_FEATURES):
            evidence.features[f] >>= 24
        return weights.total(evidence.features, N_LOCAL_FEATURES) / 100.0

    def cut(self, str text not None):
        cdef Lines lines = Lines(text)
        cdef Py_ssize_t i, end
        words = []
        while lines.advance():
            self.analyse(lines)
            i = 0
            while i < lines.line.length:
                end = i + lines.line.cells[i].length
                words.append(text[lines.start + i : lines.start + end])
                i = end
            if lines.start + i < lines.length:
                words.append(text[lines.start + i])
        return words

    def convert(self, str text not None, int region):
        check_region(region)
        cdef Lines lines = Lines(text)
        cdef uint32_t *output = <uint32_t *>PyUnicode_AsUCS4Copy(text)
        try:
            with nogil:
                while lines.advance():
                    convert_line(&self.model, &lines.line, region, output + lines.start)
            return PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, output, lines.length)
        finally:
            PyMem_Free(output)

    def score(self, str text not None, int region):
        check_region(region)
        cdef Lines lines = Lines(text)
        cdef float scores[MAX_CANDIDATES]
        cdef const uint32_t *forms
        cdef ptrdiff_t i
        cdef int k, n
        found = []
        while lines.advance():
            self.analyse(lines)
            for i in range(lines.line.length):
                n = score_candidates(&self.model, &lines.line, i, region, scores)
                if n > 1:
                    forms = forms_of(&self.model, lines.line.text[i], region)
                    found.append((lines.start + i, [(chr(forms[k]), scores[k]) for k in range(n)]))
        return found

    def gather(self, str text not None, const int64_t[::1] positions):
        evidence = np.zeros(len(positions), dtype=EVIDENCE)
        cdef unsigned char[::1] view = evidence.view(np.uint8)
        cdef Lines lines = Lines(text)
        cdef Py_ssize_t done = 0, n = len(positions)
        while done < n and lines.advance():
            if positions[done] >= lines.start + lines.line.length:
                continue
            self.analyse(lines)
            while done < n and 0 <= positions[done] - lines.start < lines.line.length:
                gather_evidence(
                    &self.model, &lines.line, positions[done] - lines.start,
                    <Evidence *>&view[0] + done,
                )
                done += 1
        if done < n:
            raise ValueError("Positions must ascend, inside the lines of the text.")
        return evidence
