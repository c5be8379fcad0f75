"""`doc.noun_chunks`, from a parse with zh_core_web_sm's labels."""

from collections.abc import Iterator

from spacy.errors import Errors
from spacy.tokens import Doc, Span, Token

_NOUNS = frozenset(["NOUN", "PROPN", "PRON"])
_ADVERBIAL = frozenset(["nmod:tmod", "advmod"])
_MODIFIERS = frozenset(["amod", "compound", "det", "mark", "name", "nmod", "nummod"])
# A modifier that holds one of these is more than a flat phrase.
_NESTED = frozenset(["acl", "ccomp", "dobj", "nmod:prep", "nsubj", "nsubjpass", "punct"])
_INSIDE = 1  # spaCy's value of ENT_IOB


def noun_chunks(doclike: Doc | Span) -> Iterator[tuple[int, int, int]]:
    """Each noun with the modifiers before it, and with all of any entity that it touches."""
    doc = doclike.doc
    if not doc.has_annotation("DEP"):
        raise ValueError(Errors.E029)
    label, chunks, start = doc.vocab.strings.add("NP"), [], len(doc)
    for word in reversed(list(doclike)):  # a phrase ends in its head
        if word.i < start and word.pos_ in _NOUNS and word.dep_ not in _ADVERBIAL:
            start, end = _phrase_start(word), word.i + 1
            while start and doc[start].ent_iob == _INSIDE:
                start -= 1
            while end < len(doc) and doc[end].ent_iob == _INSIDE:
                end += 1
            chunks.append((start, end, label))
    return reversed(chunks)


def _phrase_start(noun: Token) -> int:
    start = noun.i
    for child in reversed(list(noun.lefts)):
        words = noun.doc[child.left_edge.i : start]
        if child.dep_.partition(":")[0] not in _MODIFIERS or any(w.dep_ in _NESTED for w in words):
            break
        start = words.start
    return start
