"""From a Doc to the Analyzer's record.

The tokenizer notes its user's words in the Doc's `user_data`, under keys of the form that spaCy
moves with the text, so that no component needs the tokenizer.
"""

from itertools import accumulate, pairwise

from spacy.tokens import Doc, Span

from ..analysis import Analysis, find_user_words
from ..model.cutter import Cutter
from ._annotations import words_of

_USER_WORD = "mcws_user_word"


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
