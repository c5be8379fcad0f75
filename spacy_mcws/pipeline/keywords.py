"""Keywords of a Doc."""

from functools import cache
from itertools import islice

from spacy.tokens import Doc, Span

from ..tagging.idf import load_idf
from ..tagging.keywords import rank
from ..tagging.labels import UNIVERSAL
from ..tagging.tagger import Tagged, load_tagger

_default_tagger = cache(load_tagger)


def keywords(doc: Doc | Span, n: int | None = 10) -> list[tuple[str, float]]:
    """The `n` heaviest words and phrases, with their weights.

    A Doc that has no tags, or some of another scheme, is tagged anew.
    """
    if not isinstance(doc, Doc | Span):
        raise TypeError(f"Expected a Doc, such as nlp(text), and got {type(doc).__name__}.")
    words: list[str] = []
    tags, index = [], {}
    for token in doc:
        index[token.i] = len(words)
        words.append(token.text)
        tags.append(token.tag_)
        if token.whitespace_:
            words.append(" ")
            tags.append("_SP")
    entities = [(index[ent.start], index[ent.end - 1] + 1, ent.label_) for ent in doc.ents]
    if not UNIVERSAL.keys() >= set(tags):
        own = {at for start, end, _ in entities for at in range(start, end)}
        tags, more = _default_tagger().tag(words, barred=own)
        entities += more
    ranked = rank(words, Tagged(tags, entities), load_idf())
    return [(keyword.text, keyword.weight) for keyword in islice(ranked, n)]
