# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""Search terms: the words of a text at each grain, and those that a wrong cut would hide."""

cimport cython
from cpython.bytearray cimport PyByteArray_FromStringAndSize
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.unicode cimport PyUnicode_AsUCS4Copy, PyUnicode_Substring
from libc.math cimport INFINITY
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from ._gaps cimport _CUT, _FREE, checked, is_han
from ._tables cimport PREFIX, HashTable, extend, lookup, prefetch
from ._words cimport WordTable

from ._tables import N_CODE_POINTS
from .lexicon import Source, word_list_bit
from .rules import constrain

cdef extern from *:
    int __builtin_ctzll(uint64_t bits) noexcept nogil

cdef enum:
    OTHER, SPACE, HAN, MARK, DIGIT, LOWER, UPPER  # MARK is punctuation that an identifier may hold
    LONGEST = 16  # of the words that are looked up
    LONGEST_TO_SPLIT = 64  # which keeps the time linear
    N_QUERIES = 1 << 16

# A payload has the mark of a prefix below these bits.
cdef uint32_t SEEN = Source.JIEBA_SEEN << 1, COMMON = Source.JIEBA_COMMON << 1
cdef uint32_t FREQUENT = Source.JIEBA_FREQUENT << 1, CEDICT = Source.CEDICT << 1
cdef uint32_t LISTED = SEEN | CEDICT | word_list_bit("terms") << 1

# In log-odds, chosen on dev sets.
cdef float GRAIN = 3  # a gap whose margin is this near to 0 may go either way in a query
cdef float NEARLY_AS_GOOD = 3  # how far a second way to halve a word may fall behind the best
cdef float SURELY_APART = 9
cdef float MARGIN_WEIGHT = 0.5  # against the worth of the halves
cdef float WORD_WORTH = 3
# What the ends of a word across a cut may cost. Two Han characters are often a word by chance.
cdef float PLAUSIBLE = 11, PLAUSIBLE_PAIR = 1

cdef struct Query:
    uint64_t hash
    uint64_t ends  # a bit for each character that ends a word

cdef struct Gap:
    uint64_t lengths  # of the terms that begin here, a bit each
    uint64_t pair  # the hash of the next two characters
    float margin
    int word_end  # of the word that holds the next character
    int next_space
    bint is_edge  # may a part of a word begin or end here?
    unsigned char kind  # of the next character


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


cdef class Searcher:
    """For one criterion. `decode` gives a lone word's gaps, from its constraints."""

    cdef HashTable lexicon
    cdef const uint32_t[::1] keys
    cdef object decode
    cdef Query[N_QUERIES] queries  # the recent ones

    def __cinit__(self, HashTable lexicon not None, const uint32_t[::1] keys not None, decode):
        if keys.shape[0] != N_CODE_POINTS:
            raise ValueError("keys must cover every code point")
        self.lexicon, self.keys, self.decode = lexicon, keys, decode

    def terms(self, str text not None, bytearray words not None, const float[::1] margins not None,
              list user_words not None, bint has_offsets):
        """Each term, or (term, start, end), by start and then by end.

        `words` are the gaps of the text as it is cut. `margins` know nothing of the user's words.
        """
        cdef WordTable table
        cdef Search search = Search.__new__(Search)
        if None in user_words or margins.shape[0] != len(text) + 1:
            raise ValueError("expected tables of words, and a margin for each gap")
        search.searcher, search.lexicon, search.keys = self, self.lexicon, &self.keys[0]
        search.string, search.user_words = text, user_words
        search.read(words, &margins[0])
        search.add_words_of_grain(GRAIN)
        search.add_words_of_grain(0)
        search.add_words_of_grain(-GRAIN)
        search.add_words_and_find_edges()
        search.add_lexicon_words()
        for table in user_words:
            search.add_user_words(table)
        return search.terms(has_offsets)


@cython.final
cdef class Search:
    """The work on one text."""

    cdef Searcher searcher
    cdef HashTable lexicon
    cdef const uint32_t *keys
    cdef str string
    cdef list user_words
    cdef set long_spans  # those that `lengths` has no bit for
    cdef Py_ssize_t n
    cdef Py_UCS4 *text
    cdef const unsigned char *cuts
    cdef Gap *gaps

    def __dealloc__(self):
        PyMem_Free(self.text)
        PyMem_Free(self.gaps)

    cdef int read(self, bytearray words, const float *margins) except -1:
        cdef Py_ssize_t i, n = len(self.string), end = n, space = n
        cdef unsigned char kind
        cdef uint32_t key, next_key = 0
        if n >> 31:
            raise ValueError("the text is too long")
        self.n, self.cuts, self.text = n, checked(words, n), PyUnicode_AsUCS4Copy(self.string)
        self.gaps = <Gap *>PyMem_Malloc((n + 1) * sizeof(Gap))
        if self.gaps == NULL:
            raise MemoryError
        self.gaps[n] = Gap(0, 0, INFINITY, n, n, True, SPACE)
        for i in range(n - 1, -1, -1):
            kind = kind_of(self.text[i])
            key = self.key(i, kind)
            if kind == SPACE:
                space = i
            self.gaps[i] = Gap(0, extend(extend(0, key), next_key), margins[i], end, space,
                               self.cuts[i] == _CUT, kind)
            prefetch(&self.lexicon.view, self.gaps[i].pair)
            next_key = key
            if self.cuts[i] == _CUT:
                end = i
        return 0

    cdef inline uint32_t key(self, Py_ssize_t at, unsigned char kind) noexcept:
        """Dictionaries write B超 with a capital."""
        return self.keys[ord("A") if kind == LOWER else <uint32_t>self.text[at]]

    cdef inline int add(self, Py_ssize_t start, Py_ssize_t end) except -1:
        if end > self.gaps[start].next_space:
            return 0
        if end - start < 64:
            self.gaps[start].lengths |= 1ULL << (end - start)
        else:
            self.long_spans = self.long_spans or set()
            self.long_spans.add((start, end))
        return 0

    cdef inline int add_part(self, Py_ssize_t start, Py_ssize_t end) except -1:
        """One character of a word is a term only if it is Han."""
        return self.add(start, end) if end - start > 1 or self.gaps[start].kind == HAN else 0

    cdef inline bint fits(self, Py_ssize_t start, Py_ssize_t end) noexcept:
        """Does the span lie within a word, or consist of whole words?"""
        return end <= self.gaps[start].word_end or self.cuts[start] == self.cuts[end] == _CUT

    cdef int add_words_of_grain(self, float least_margin) except -1:
        cdef Py_ssize_t end, start = 0
        for end in range(1, self.n + 1):
            if self.gaps[end].margin > least_margin:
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
            if end - start > 1:
                self.add_identifier_parts(start, end)
                self.add_query_words(start, end)
            start = end
        start = 0
        for end in range(1, self.n + 1):
            if (self.gaps[end - 1].kind == HAN) != (self.gaps[end].kind == HAN):
                self.gaps[end].is_edge |= self.gaps[end].margin > -INFINITY
            if self.gaps[end].is_edge:
                if self.is_all_han(start, end):
                    self.split(start, end)
                elif end - start > 1 and self.gaps[start].kind >= DIGIT:  # the 50 of 50多
                    self.add(start, end)
                start = end
        return 0

    cdef bint is_all_han(self, Py_ssize_t start, Py_ssize_t end) noexcept:
        cdef Py_ssize_t i
        for i in range(start, end):
            if self.gaps[i].kind != HAN:
                return False
        return True

    cdef int split(self, Py_ssize_t start, Py_ssize_t end) except -1:
        """Find the edges in a word that no grain cuts: halve it where the network is least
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
        if end - start == 3 and self.may_be_name(start):
            self.add(start + 1, end)
        self.split(start, best)
        return self.split(best, end)

    cdef bint may_be_name(self, Py_ssize_t start) noexcept:
        """Three characters that start with no listed word are mostly a family and a given name."""
        return not (self.payload(start, start + 2) & LISTED
                    or self.payload(start, start + 3) & CEDICT)

    cdef float split_score(self, Py_ssize_t start, Py_ssize_t at, Py_ssize_t end) noexcept:
        cdef float margin = max(self.gaps[at].margin, -30)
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
            payload |= (SEEN | COMMON | FREQUENT | CEDICT) * (own > PREFIX)
        return payload

    cdef int add_lexicon_words(self) except -1:
        cdef Py_ssize_t start, end
        cdef uint64_t h
        cdef uint32_t payload
        cdef bint has_han, has_letter
        cdef Gap *gaps = self.gaps
        for start in range(self.n - 1):
            if not (gaps[start].is_edge or gaps[start].margin > -PLAUSIBLE):
                continue
            h, has_han, has_letter = gaps[start].pair, False, False
            for end in range(start + 1, min(start + LONGEST, self.n) + 1):
                if gaps[end - 1].kind != HAN and gaps[end - 1].kind < LOWER:
                    break
                has_han |= gaps[end - 1].kind == HAN
                has_letter |= gaps[end - 1].kind != HAN
                if end - start == 1:
                    continue
                if end - start > 2:
                    h = extend(h, self.key(end - 1, gaps[end - 1].kind))
                payload = lookup(&self.lexicon.view, h)
                if payload > PREFIX and has_han:
                    self.add_if_plausible(start, end, payload, has_letter)
                if not payload & PREFIX:
                    break
        return 0

    cdef inline int add_if_plausible(self, Py_ssize_t start, Py_ssize_t end, uint32_t payload,
                                     bint has_letter) except -1:
        cdef Gap *gaps = self.gaps
        cdef bint is_pair = end - start == 2 and not has_letter
        cdef float cost = max(-gaps[start].margin, 0) + max(-gaps[end].margin, 0)
        # Two characters that are surely apart are a word only in another context.
        if is_pair and gaps[start + 1].margin >= SURELY_APART:
            return 0
        if self.fits(start, end):
            # 流行病学 has 流行病: three characters are seldom a word by chance.
            if gaps[start].is_edge and (not has_letter or payload & LISTED) and (
                    gaps[end].is_edge or (not is_pair and gaps[end].margin > -INFINITY)):
                self.add(start, end)
        elif payload & LISTED and cost < (PLAUSIBLE_PAIR if is_pair else PLAUSIBLE):
            self.add(start, end)
            self.add_query_words(start, end)
        return 0

    cdef int add_user_words(self, WordTable table) except -1:
        """Wherever they occur, but for the inside of a number, a grapheme or a run of letters."""
        cdef Py_ssize_t start, i
        cdef uint64_t h
        cdef uint32_t payload
        for start in range(self.n):
            if not self.may_part(start):
                continue
            h = 0
            for i in range(start, self.gaps[start].next_space):
                h = extend(h, table.fold[<uint32_t>self.text[i]])
                payload = lookup(&table.view, h)
                if payload > PREFIX and self.may_part(i + 1):
                    self.add(start, i + 1)
                if not payload & PREFIX:
                    break
        return 0

    cdef inline bint may_part(self, Py_ssize_t at) noexcept:
        return self.gaps[at].margin > -INFINITY or self.cuts[at] == _CUT

    cdef int add_query_words(self, Py_ssize_t start, Py_ssize_t end) except -1:
        """酒精肝 is one word in a sentence, and 酒精 and 肝 as a query."""
        cdef Py_ssize_t i, at
        cdef uint64_t h = 0
        if end - start > LONGEST_TO_SPLIT:
            return 0
        for i in range(start, end):
            h = extend(h, self.text[i])
        cdef Query *query = &self.searcher.queries[h % N_QUERIES]
        cdef uint64_t ends = query.ends
        if query.hash != h or ends >> (end - start - 1) != 1:
            ends = self.cut_alone(start, end)
            query[0] = Query(h, ends)
        i = start
        while ends:
            at = start + __builtin_ctzll(ends) + 1
            self.add(i, at)
            i, ends = at, ends & (ends - 1)
        return 0

    cdef uint64_t cut_alone(self, Py_ssize_t start, Py_ssize_t end) except 0:
        cdef Py_ssize_t i, n = end - start
        cdef uint64_t ends = 0
        cdef bytearray gaps
        word = PyUnicode_Substring(self.string, start, end)
        if self.is_all_han(start, end):  # of which the rules say nothing
            gaps = PyByteArray_FromStringAndSize(NULL, n + 1)
            memset(checked(gaps, n), _FREE, n + 1)
            gaps[0] = gaps[n] = _CUT
        else:
            gaps = constrain(word)
        gaps = self.searcher.decode(word, gaps)
        cdef const unsigned char *cuts = checked(gaps, n)
        for i in range(n):
            ends |= <uint64_t>(cuts[i + 1] == _CUT) << i
        return ends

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

    cdef list terms(self, bint has_offsets):
        cdef Py_ssize_t start, end
        cdef uint64_t lengths
        cdef list found = [], long_spans = sorted(self.long_spans or (), reverse=True)
        for start in range(self.n):
            lengths = self.gaps[start].lengths
            while lengths or (long_spans and long_spans[len(long_spans) - 1][0] == start):
                end = start + __builtin_ctzll(lengths) if lengths else long_spans.pop()[1]
                lengths &= lengths - 1
                term = PyUnicode_Substring(self.string, start, end)
                found.append((term, start, end) if has_offsets else term)
        return found
