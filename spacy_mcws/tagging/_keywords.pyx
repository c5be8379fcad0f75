# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""Keywords of one text: its names, content words and phrases of those, ranked by TF-IDF."""

cimport cython
from libc.stdint cimport uint32_t, uint64_t

import re
from heapq import heapify, heappop, heappush

from ..text._tables cimport HashTable, extend, lookup, prefetch, translated

from .keywords import MAX_WORDS, ROLES, Keyword

cdef enum:
    NOUN = 110  # the letters of ROLES
    VERB = 118
    ADJECTIVE = 97
    NONE = 45
    IN_NAME = 1
    STOP_WORD
    USERS

cdef frozenset NUMERIC = frozenset("CARDINAL DATE MONEY ORDINAL PERCENT QUANTITY TIME".split())
cdef object find_letter = re.compile(r"[^\W\d_]").search
cdef Py_ssize_t LONGEST = MAX_WORDS

cdef double FLAW = 0.5  # the factor for each way in which an occurrence is not a short noun phrase
cdef double TWO_CHARACTERS = 0.4  # the factor for so short a keyword
cdef double TERM = 2  # the factor for a phrase that recurs, or that the IDF lists
cdef double LEAD = 30  # the factor for an early start is 1 + LEAD / (10 + the words before it)
cdef double RARE = 4.5  # an IDF above those of everyday words such as 去年 and 究竟


def rank(list words not None, list tags not None, entities, idf, stop_words, user_words=(),
         accept=None, n=None):
    """The `n` heaviest. An occurrence counts for the first keyword that covers any of it.

    `accept` chooses among the spans of words, and may choose a word of any tag. So may a user,
    by adding a word that is not an everyday one.
    """
    if len(tags) != len(words):
        raise ValueError("each word has one tag")
    cdef Ranking ranking = Ranking.__new__(Ranking)
    ranking.words, ranking.stop_words, ranking.accept, ranking.found = words, stop_words, accept, {}
    ranking.rows, ranking.values, ranking.fold = idf.rows, idf.by_row, idf.alphabet.canonical
    ranking.read(tags, user_words)
    ranking.find_names(tags, entities)
    ranking.find_phrases()
    return ranking.heaviest(len(words) if n is None else n)


@cython.final
cdef class Ranking:
    cdef list words, folded
    cdef object stop_words, accept
    cdef HashTable rows
    cdef const double[::1] values
    cdef const uint32_t[::1] fold
    cdef bytearray roles
    cdef dict found  # the occurrences of each folded candidate

    cdef uint64_t hash_of(self, str folded) noexcept:
        cdef uint64_t h = 0
        for char in folded:
            h = extend(h, self.fold[<uint32_t>char])
        return h

    cdef uint32_t row_of(self, str folded) noexcept:
        """Among the IDF's values, where 0 is the default's."""
        return lookup(&self.rows.view, self.hash_of(folded))

    cdef double idf_of(self, Py_ssize_t at) noexcept:
        return self.values[self.row_of(<str>self.folded[at])]

    cdef int read(self, list tags, user_words) except -1:
        cdef Py_ssize_t at
        cdef str word
        cdef bint is_han
        cdef dict known = ROLES
        self.folded, self.roles = [], bytearray(len(tags))
        for at in range(len(tags)):
            word = translated(<str?>self.words[at], &self.fold[0])
            is_han = len(word) > 0
            for char in word:
                is_han &= 0x4E00 <= char <= 0x9FFF
            word = word if is_han else word.lower()
            self.folded.append(word)
            self.roles[at] = ord(<str>known.get(tags[at], "n"))
            if word in self.stop_words:
                self.roles[at] = STOP_WORD
            elif self.roles[at] != NONE and not (is_han or find_letter(word)):
                self.roles[at] = NONE
        for at in user_words:
            if 0 <= at < len(tags) and self.roles[at] == NONE and self.idf_of(at) > RARE:
                self.roles[at] = USERS
        return 0

    cdef int add(self, str key, Py_ssize_t start, Py_ssize_t end, double count) except -1:
        if len(key) > 1 and (self.accept is None or self.accept(start, end)):
            occurrences = self.found.get(key)
            if occurrences is None:
                self.found[key] = [(start, end, count)]
                prefetch(&self.rows.view, self.hash_of(key))
            else:
                (<list>occurrences).append((start, end, count))
        return 0

    cdef int find_names(self, list tags, entities) except -1:
        """No other candidate has a part of one."""
        cdef Py_ssize_t at, start, end
        for start, end, kind in entities:
            if not 0 <= start <= end <= len(tags):
                raise ValueError("an entity is not among the words")
            inner = [at for at in range(start, end) if tags[at] not in ("PU", "_SP")]
            if inner and kind and kind not in NUMERIC:
                for at in range(start, end):
                    self.roles[at] = IN_NAME
                start, end = inner[0], inner[len(inner) - 1] + 1
                self.add("".join(self.folded[start:end]), start, end, 1)
        return 0

    cdef int find_phrases(self) except -1:
        cdef Py_ssize_t start, last, flaws, n = len(self.roles)
        cdef const char *roles = self.roles  # which end with a zero
        cdef double count
        cdef str key
        for start in range(n):
            if roles[start] == NONE and self.accept is not None:
                self.add(self.folded[start], start, start + 1, FLAW)
            elif roles[start] == USERS:
                self.add(self.folded[start], start, start + 1, 1)
        for start in range(n):
            key, flaws = "", start > 0 and roles[start - 1] in (NOUN, ADJECTIVE)
            for last in range(start, start + LONGEST):
                if roles[last] not in (NOUN, VERB, ADJECTIVE):
                    break
                key = key + <str>self.folded[last]
                flaws += (roles[last] == VERB) + (last - start == 2)
                count = 1
                for _ in range(flaws + (roles[last] == ADJECTIVE) + (roles[last + 1] == NOUN)):
                    count *= FLAW
                self.add(key, start, last + 1, count)
        return 0

    cdef tuple weighed(self, str key, list occurrences):
        cdef Py_ssize_t at, start, end
        cdef uint32_t row = self.row_of(key)
        cdef double unit = 0
        start, end, _ = <tuple>occurrences[0]
        if row:
            unit = self.values[row]
        else:
            for at in range(start, end):
                unit += self.idf_of(at)
            unit /= end - start
        unit *= (1 + LEAD / (10 + start)) / len(self.words)
        if len(key) == 2:
            unit *= TWO_CHARACTERS
        if end - start > 1 and (row or len(occurrences) > 1):
            unit *= TERM
        return -unit * total(occurrences), occurrences, unit, key

    cdef list heaviest(self, Py_ssize_t n):
        cdef list heap = [self.weighed(key, each) for key, each in self.found.items()]
        cdef list keywords = [], occurrences, free
        cdef bytearray taken = bytearray(len(self.words))
        cdef Py_ssize_t at, start = 0, end = 0
        heapify(heap)
        while heap and len(keywords) < n:
            priority, occurrences, unit, key = <tuple>heappop(heap)
            free = [each for each in occurrences if is_free(each, taken)]
            if len(free) == len(occurrences):
                for start, end, _ in reversed(free):
                    for at in range(start, end):
                        taken[at] = True
                text = "".join(self.words[start:end]) if end - start > 1 else self.words[start]
                if not (key in self.stop_words or text in self.stop_words):
                    keywords.append(tuple.__new__(Keyword, (text, -priority, free)))
            elif free:
                heappush(heap, (-unit * total(free), free, unit, key))
        return keywords


cdef double total(list occurrences) except? -1:
    cdef double count = 0
    for occurrence in occurrences:
        count += <double>(<tuple>occurrence)[2]
    return count


cdef bint is_free(tuple occurrence, bytearray taken) except -1:
    cdef Py_ssize_t at
    for at in range(<Py_ssize_t>occurrence[0], <Py_ssize_t>occurrence[1]):
        if taken[at]:
            return False
    return True
