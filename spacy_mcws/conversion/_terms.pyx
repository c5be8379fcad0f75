"""Which terms of a region's table a text has, and in which sense."""

from ._scanning import Matcher, surroundings
from .topics import LEAST_EVIDENCE, choose_topic, evidence_by

cdef enum:
    CUE_REACH = 12
    SENTENCE_REACH = 40


cdef class Row:
    cdef str word
    cdef tuple cues
    cdef bint is_whole, needs_evidence
    cdef double least_evidence  # of the sentence, in which the term is no evidence for itself

    def __init__(self, str term, sense, evidence):
        self.word, self.cues = sense.word, tuple(sense.cues.split())
        self.is_whole = sense.topic == "name" or len(term) == 1
        self.needs_evidence = sense.topic in LEAST_EVIDENCE
        if self.needs_evidence:
            self.least_evidence = LEAST_EVIDENCE[sense.topic] + evidence(term)

    cdef bint has_cue(self, str near) except -1:
        cdef str cue
        for cue in self.cues:
            if cue in near:
                return True
        return False


cdef class RegionalWords:
    cdef dict rows
    cdef frozenset surnames, own_words
    cdef bint is_mainland
    cdef object matcher, evidence, simplifier

    def __init__(self, tables, simplifier, region):
        senses = tables.senses[region]
        self.matcher, self.simplifier = Matcher(senses), simplifier
        self.evidence, self.surnames = evidence_by(tables), frozenset(tables.surnames)
        self.rows = {term: [Row(term, s, self.evidence) for s in senses[term]] for term in senses}
        self.own_words = frozenset([sense.word for rows in senses.values() for sense in rows])
        self.is_mainland = region == "cn"

    def swaps(self, str text not None, str topic not None, judge, is_free):
        """Of two terms that overlap, the earlier wins, then the longer."""
        cdef str folded = self.simplifier.fold(text)
        cdef list spans = self.matcher.spans(folded), swaps = []
        if not spans:
            return swaps
        if topic == "auto":
            topic = choose_topic(self.evidence(folded))
        cdef Py_ssize_t start, end, done = 0
        cdef Py_ssize_t leaning = self.simplifier.leaning(text) if self.is_mainland else 0
        cdef Row row
        for start, end in spans:
            if start < done or (is_free is not None and not is_free(start, end)):
                continue
            row = self.row_at(folded, start, end, topic)
            if row is None or not self.is_meant(row, folded, start, end, judge):
                continue
            done = end
            if row.word and not (self.is_mainland and self.is_own(text, start, end, leaning)):
                swaps.append((start, end, row.word))
        return swaps

    cdef Row row_at(self, str folded, Py_ssize_t start, Py_ssize_t end, str topic):
        """The first of the term's rows that holds here."""
        cdef str near = None, term = folded[start:end]
        cdef Row row
        for row in <list>self.rows[term]:
            if row.cues:
                near = near or f"。{surroundings(folded, start, end, CUE_REACH, '_')}。"
                if not row.has_cue(near):
                    continue
            if not row.needs_evidence or topic == "computing":
                return row
            if topic == "auto":
                sentence = surroundings(folded, start, end, SENTENCE_REACH, term)
                if self.evidence(sentence) > row.least_evidence:
                    return row
        return None

    cdef bint is_meant(self, Row row, str folded, Py_ssize_t start, Py_ssize_t end, judge) except -1:
        if row.is_whole:
            return judge.is_whole(folded, start, end)
        cdef Py_UCS4 before = folded[start - 1] if start else " ", first = folded[start]
        if first < 128:
            # CPU盘 has no U盘.
            return not (before < 128 and before.isalnum()) and judge.fits(folded, start, end)
        # Two characters often meet by chance, as 在 and 线 do in 在线上, or make a given name.
        cdef bint is_short = end - start == 2
        if is_short and before in self.surnames and judge.starts_word(folded, start - 1):
            return False
        return judge.fits(folded, start, end, is_short, row.needs_evidence)

    cdef bint is_own(self, str text, Py_ssize_t start, Py_ssize_t end, Py_ssize_t leaning) except -1:
        """Whether the mainland wrote the term itself. Where no script shows, 文件 is its own."""
        term = text[start:end]
        sentence = surroundings(text, start, end, SENTENCE_REACH, term)
        leaning = self.simplifier.leaning(sentence) or leaning
        return leaning < 0 if leaning else term in self.own_words
