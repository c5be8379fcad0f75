"""The component `mcws_senter`."""

from collections.abc import Iterable
from typing import Any

from spacy.language import Language
from spacy.pipeline.senter import senter_score
from spacy.tokens import Doc
from spacy.training import Example

from ..tagging.sentences import sentence_spans
from ._annotations import set_starts, words_of
from .later_components import left_to_later


class SenterComponent:
    """Sets `token.is_sent_start` where it is not set yet."""

    def __init__(self, nlp: Language) -> None:
        self._nlp = nlp

    def __call__(self, doc: Doc) -> Doc:
        if "token.is_sent_start" not in left_to_later(self._nlp, self):
            spans = sentence_spans("".join(words_of(doc)[0]))
            set_starts(doc, {0, *[start for start, _ in spans[1:]]})
        return doc

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        return senter_score(examples, **settings)
