# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""Search terms: the words of a text at each granularity, none of which overlaps a word in part."""

from cpython.mem cimport PyMem_Free, PyMem_Malloc, PyMem_Realloc
from cpython.unicode cimport PyUnicode_AsUCS4Copy
from libc.math cimport INFINITY
from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport qsort

from ._gaps cimport _CUT, checked, is_han
from ._tables cimport PREFIX, HashTable, extend, lookup
from ._words cimport WordTable

from ._tables import N_CODE_POINTS
from .lexicon import Source

cdef enum:
    OTHER, SPACE, HAN, MARK, DIGIT, LOWER, UPPER  # MARK is punctuation that an identifier may hold
    LONGEST = 16  # of the words that are looked up
    LONGEST_TO_SPLIT = 64  # which keeps the time linear

# A payload has the mark of a prefix below these bits.
cdef uint32_t SEEN = Source.JIEBA_SEEN << 1, COMMON = Source.JIEBA_COMMON << 1
cdef uint32_t FREQUENT = Source.JIEBA_FREQUENT << 1, CEDICT = Source.CEDICT << 1

# In log-odds, chosen on dev sets.
cdef float NEARLY_AS_GOOD = 3  # how far a second way to halve a word may fall behind the best
cdef float SURELY_APART = 6
cdef float MARGIN_WEIGHT = 0.5  # against the worth of the halves
cdef float WORD_WORTH = 3

cdef struct Gap:
    float most, least  # of the margins that the criteria give it
    Py_ssize_t word_end  # of the word that holds the next character
    bint is_edge  # may a term begin or end here?
    unsigned char kind  # of the next character


cdef int compare(const void *a, const void *b) noexcept nogil:
    return ((<uint64_t *>a)[0] > (<uint64_t *>b)[0]) - ((<uint64_t *>a)[0] < (<uint64_t *>b)[0])


cdef unsigned char kind_of(Py_UCS4 char) noexcept:
    cdef unsigned int code = char
    if is_han(char):
        return HAN
    if char.isspace():
        return SPACE
    if code >= 0x250 and not 0xFF01 <= code <= 0xFF5E:
        return OTHER
    if char.isalpha():
        return UPPER if char.isupper() else LOWER
    return DIGIT if char.isdigit() else MARK


def search_terms(str text not None, bytearray words not None, list margins not None,
                 HashTable lexicon not None, const uint32_t[::1] keys not None,
                 list user_words not None, cut_alone):
    """(term, start, end), by start and then by end.

    `words` are the gaps of the text as it is cut. `margins` has an array for each criterion to
    consult, and knows nothing of the user's words. `cut_alone` cuts a word as it would a query.
    """
    if keys.shape[0] != N_CODE_POINTS:
        raise ValueError("keys must cover every code point")
    cdef Search search = Search.__new__(Search)
    search.lexicon, search.keys, search.user_words = lexicon, &keys[0], user_words
    search.read(text, words, margins)
    for row in margins:
        search.add_words_of_criterion(row)
    search.add_words_and_find_edges()
    search.add_lexicon_words()
    search.add_query_words(text, cut_alone)
    return search.terms(text)


cdef class Search:
    """The work on one text."""

    cdef HashTable lexicon
    cdef const uint32_t *keys
    cdef list user_words
    cdef Py_ssize_t n, n_spans, capacity
    cdef Py_UCS4 *text
    cdef const unsigned char *cuts
    cdef Gap *gaps
    cdef uint64_t *spans  # the start in the high half, so that they sort by position

    def __dealloc__(self):
        PyMem_Free(self.text)
        PyMem_Free(self.gaps)
        PyMem_Free(self.spans)

    cdef int read(self, str text, bytearray words, list margins) except -1:
        cdef Py_ssize_t i, n = len(text), end = n
        cdef const float[::1] row
        cdef WordTable table
        if n >> 31:
            raise ValueError("the text is too long")
        for table in self.user_words:
            if table is None:
                raise TypeError("expected a table of words")
        self.n, self.cuts, self.text = n, checked(words, n), PyUnicode_AsUCS4Copy(text)
        self.gaps = <Gap *>PyMem_Malloc((n + 1) * sizeof(Gap))
        if self.gaps == NULL:
            raise MemoryError
        self.gaps[n] = Gap(INFINITY, INFINITY, n, True, SPACE)
        for i in range(n - 1, -1, -1):
            self.gaps[i] = Gap(-INFINITY, INFINITY, end, self.cuts[i] == _CUT,
                               kind_of(self.text[i]))
            if self.cuts[i] == _CUT:
                end = i
        for row in margins:
            if row is None or row.shape[0] != n + 1:
                raise ValueError("a text of n characters has n + 1 gaps")
            for i in range(n):
                self.gaps[i].most = max(self.gaps[i].most, row[i])
                self.gaps[i].least = min(self.gaps[i].least, row[i])
        return 0

    cdef int add(self, Py_ssize_t start, Py_ssize_t end) except -1:
        cdef void *larger
        if self.n_spans == self.capacity:
            larger = PyMem_Realloc(self.spans, (2 * self.capacity + self.n) * sizeof(uint64_t))
            if larger == NULL:
                raise MemoryError
            self.spans, self.capacity = <uint64_t *>larger, 2 * self.capacity + self.n
        self.spans[self.n_spans] = <uint64_t>start << 32 | <uint64_t>end
        self.n_spans += 1
        return 0

    cdef int add_part(self, Py_ssize_t start, Py_ssize_t end) except -1:
        """One character of a word is a term only if it is Han."""
        return self.add(start, end) if end - start > 1 or self.gaps[start].kind == HAN else 0

    cdef bint fits(self, Py_ssize_t start, Py_ssize_t end) noexcept:
        """Does the span lie within a word, or consist of whole words?"""
        return end <= self.gaps[start].word_end or self.cuts[start] == self.cuts[end] == _CUT

    cdef int add_words_of_criterion(self, const float[::1] margins) except -1:
        cdef Py_ssize_t end, start = 0
        for end in range(1, self.n + 1):
            if margins[end] > 0:
                if self.fits(start, end):
                    self.add_part(start, end)
                    self.gaps[start].is_edge = self.gaps[end].is_edge = True
                start = end
        return 0

    cdef int add_words_and_find_edges(self) except -1:
        cdef Py_ssize_t end, start = 0
        while start < self.n:
            end = self.gaps[start].word_end
            self.add(start, end)
            self.add_identifier_parts(start, end)
            start = end
        start = 0
        for end in range(1, self.n + 1):
            if (self.gaps[end - 1].kind == HAN) != (self.gaps[end].kind == HAN):
                self.gaps[end].is_edge |= self.gaps[end].most > -INFINITY
            if self.gaps[end].is_edge:
                if self.is_all_han(start, end):
                    self.split(start, end)
                start = end
        return 0

    cdef bint is_all_han(self, Py_ssize_t start, Py_ssize_t end) noexcept:
        cdef Py_ssize_t i
        for i in range(start, end):
            if self.gaps[i].kind != HAN:
                return False
        return True

    cdef int split(self, Py_ssize_t start, Py_ssize_t end) except -1:
        """Find the edges in a word that no criterion cuts: halve it where the network is least
        sure and the halves are the best words, and so on down."""
        cdef Py_ssize_t i, best = start + 1
        cdef float score, best_score = -INFINITY
        if end - start == 1:
            return self.add(start, end)
        if not 3 <= end - start <= LONGEST_TO_SPLIT:
            return 0
        for i in range(start + 1, end):
            score = self.split_score(start, i, end)
            if score > best_score:
                best, best_score = i, score
        self.gaps[best].is_edge = True
        # 大学生 has both 大学 and 学生, but 保护法 does not have the rare 护法.
        if end - start == 3 and (
                self.payload(start, end - 1) & self.payload(start + 1, end) & FREQUENT):
            i = start + end - best
            self.gaps[i].is_edge = self.split_score(start, i, end) > best_score - NEARLY_AS_GOOD
        self.split(start, best)
        return self.split(best, end)

    cdef float split_score(self, Py_ssize_t start, Py_ssize_t at, Py_ssize_t end) noexcept:
        cdef float margin = max(self.gaps[at].most, -30)
        return MARGIN_WEIGHT * margin + self.worth(start, at) + self.worth(at, end)

    cdef float worth(self, Py_ssize_t start, Py_ssize_t end) noexcept:
        """How surely a string is a word, on the scale of a margin."""
        cdef uint32_t payload = self.payload(start, end) if 1 < end - start <= LONGEST else 0
        if payload <= PREFIX:
            return 0
        return (WORD_WORTH + (payload & SEEN != 0) + (payload & COMMON != 0)
                + (payload & FREQUENT != 0) + (payload & CEDICT != 0))

    cdef uint32_t payload(self, Py_ssize_t start, Py_ssize_t end) noexcept:
        """What the lexicon says of a string. A user's word counts as a frequent one."""
        cdef Py_ssize_t i
        cdef uint64_t h = 0
        cdef WordTable table
        for i in range(start, end):
            h = extend(h, self.keys[<uint32_t>self.text[i]])
        cdef uint32_t payload = lookup(&self.lexicon.view, h), own
        for table in self.user_words:
            h = 0
            for i in range(start, end):
                h = extend(h, table.fold[<uint32_t>self.text[i]])
            own = lookup(&table.view, h)
            payload |= own | (SEEN | COMMON | FREQUENT | CEDICT) * (own > PREFIX)
        return payload

    cdef int add_lexicon_words(self) except -1:
        cdef Py_ssize_t start, end
        cdef uint32_t payload
        for start in range(self.n):
            if not self.gaps[start].is_edge or self.gaps[start].kind != HAN:
                continue
            for end in range(start + 2, min(start + LONGEST, self.n) + 1):
                if self.gaps[end - 1].kind != HAN:
                    break
                # 流行病学 has 流行病: three characters are seldom a word by chance.
                may_end = self.gaps[end].is_edge or (
                    end - start > 2 and self.gaps[end].most > -INFINITY)
                if not (may_end and self.fits(start, end)):
                    continue
                payload = self.payload(start, end)
                # Two characters that are surely apart are a word only in another context.
                if payload > PREFIX and (
                        end - start > 2 or self.gaps[start + 1].least < SURELY_APART):
                    self.add(start, end)
                if not payload & PREFIX:
                    break
        return 0

    cdef int add_query_words(self, str text, cut_alone) except -1:
        """酒精肝 is one word in a sentence, and 酒精 and 肝 as a query."""
        cdef Py_ssize_t end, start = 0
        while start < self.n:
            end = self.gaps[start].word_end
            if 1 < end - start <= LONGEST_TO_SPLIT:
                for piece in cut_alone(text[start:end]):
                    self.add(start, start + len(piece))
                    start += len(piece)
            start = end
        return 0

    cdef int add_identifier_parts(self, Py_ssize_t start, Py_ssize_t end) except -1:
        """Of `getUser2_id`: getUser2 and id; then getUser and 2; then get and User."""
        cdef Py_ssize_t i, first
        cdef int depth
        cdef bint has_letter = False, has_mark = False
        for i in range(start, end):
            if self.gaps[i].kind == OTHER:
                return 0
            has_letter |= self.gaps[i].kind >= LOWER
            has_mark |= self.gaps[i].kind == MARK
        for depth in range(3 if has_letter else 1 if has_mark else 0):
            first = start
            for i in range(start + 1, end + 1):
                if i == end or self.parts_meet(i, start, end, depth):
                    if i - first > 1:
                        self.add(first, i)
                    first = i
        return 0

    cdef bint parts_meet(self, Py_ssize_t at, Py_ssize_t start, Py_ssize_t end, int depth) noexcept:
        cdef int before = self.kind_in_part(at - 1, start, end)
        cdef int after = self.kind_in_part(at, start, end)
        if min(before, after) < DIGIT:
            return True
        if depth > 0 and (before == DIGIT) != (after == DIGIT):
            return True
        if depth < 2 or after != UPPER:
            return False
        return before == LOWER or (  # HTTP Server, but not UR Ls
            at + 2 < end and self.gaps[at + 1].kind == self.gaps[at + 2].kind == LOWER)

    cdef int kind_in_part(self, Py_ssize_t at, Py_ssize_t start, Py_ssize_t end) noexcept:
        """The point of 3.75, the comma of 12,480 and the colon of 23:45 count as digits."""
        if start < at < end - 1 and self.text[at] in ".,:．，：":
            if self.gaps[at - 1].kind == self.gaps[at + 1].kind == DIGIT:
                return DIGIT
        return self.gaps[at].kind

    cdef list terms(self, str text):
        cdef Py_ssize_t i, at, start, end
        cdef list found = []
        if self.n_spans:
            qsort(self.spans, self.n_spans, sizeof(uint64_t), compare)
        for i in range(self.n_spans):
            if i and self.spans[i] == self.spans[i - 1]:
                continue
            start, end = self.spans[i] >> 32, self.spans[i] & 0xFFFFFFFFULL
            for at in range(start, end):
                if self.gaps[at].kind == SPACE:
                    break
            else:
                found.append((text[start:end], start, end))
        return found
