"""From a Doc to the Analyzer's record, and from an Example to gold.

The tokenizer notes its user's words in the Doc's `user_data`, under keys of the form that spaCy
moves with the text, so that no component needs the tokenizer. The tagger's pass waits for the
parser beside the Doc and not in it, so that it is never saved or sent, and goes when the Doc does.
"""

from collections.abc import Collection, Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Span
from spacy.training import Example

from ..analysis import Analysis, find_user_words
from ..files.formats import Annotated
from ..model.cutter import Cutter
from ..tagging.tagger import Tagger
from ._annotations import words_of

_USER_WORD = "mcws_user_word"


class TaggerPass(NamedTuple):
    tagger: Tagger
    words: list[str]
    states: bytearray | None


PASSES: WeakKeyDictionary[Doc, TaggerPass] = WeakKeyDictionary()


def note_user_words(doc: Doc, words: list[str], cutter: Cutter) -> None:
    if found := find_user_words(words, cutter):
        offsets = list(accumulate(map(len, words), initial=0))
        for at, tag in found.items():
            doc.user_data["._.", _USER_WORD, offsets[at], offsets[at + 1]] = tag  # type: ignore[index]


def read_record(doc: Doc | Span) -> Analysis:
    """With the words, the user's among them, and the entities that are set."""
    words, entities = words_of(doc)
    noted: dict = doc.doc.user_data
    user_words = {}
    if len(noted) > 1 and words:  # one entry is the record of the Doc's scripts
        offsets = accumulate(map(len, words), initial=doc[0].idx)
        for at, (start, end) in enumerate(pairwise(offsets)):
            if (tag := noted.get(("._.", _USER_WORD, start, end))) is not None:
                user_words[at] = tag
    return Analysis(words, user_words, entities)


def read_gold(example: Example, attributes: Collection[str]) -> Iterator[Annotated]:
    """Its tags on the gold's words, and its entities on those that the tagger will be given."""
    doc = example.reference
    has_tags, has_pos = (a in attributes and doc.has_annotation(a.upper()) for a in ("tag", "pos"))
    if len(doc) and (has_tags or has_pos):
        rows = [row for t in doc for row in [(t.text, t.tag_, t.pos_), (t.whitespace_, "", "")]]
        words, tags, pos = map(list, zip(*(row for row in rows if row[0]), strict=True))
        yield Annotated(doc.text, words, tags if has_tags else None, pos if has_pos else None)
    if len(doc) and "ents" in attributes and doc.has_annotation("ENT_IOB"):
        spans = [(ent.start_char, ent.end_char, ent.label_) for ent in doc.ents]
        spans += [(token.idx, token.idx + len(token), "") for token in doc if not token.ent_iob]
        cut = example.predicted if example.predicted.text == doc.text else doc
        yield Annotated(doc.text, words_of(cut)[0], entities=spans)
