"""Keywords of a Doc."""

from functools import cache

from spacy.tokens import Doc, Span

from ..analysis import KEYWORDS, Analyzer
from ..tagging.idf import load_idf
from ..tagging.keywords import ROLES
from ..tagging.loading import load_tagger
from .records import read_record

_default_tagger = cache(load_tagger)


def keywords(doc: Doc | Span, n: int | None = 10) -> list[tuple[str, float]]:
    """The `n` heaviest words and phrases, with their weights.

    A Doc that lacks tags, or has those of an unknown scheme, is tagged anew.
    """
    if not isinstance(doc, Doc | Span):
        raise TypeError(f"Expected a Doc, such as nlp(text), and got {type(doc).__name__}.")
    record, analyzer = read_record(doc), Analyzer([KEYWORDS], idf=load_idf(), n_keywords=n)
    tags = [tag for token in doc for tag in (token.tag_, "_SP")[: 1 + len(token.whitespace_)]]
    for at, tag in record.user_words.items():
        tags[at] = tag or tags[at]
    n_unknown = sum(tag not in ROLES and at not in record.user_words for at, tag in enumerate(tags))
    if all(tags) and 2 * n_unknown <= len(doc):
        record.tags = tags
    else:
        analyzer.tagger = _default_tagger()
    analyzer.fill([record])
    return [(keyword.text, keyword.weight) for keyword in record.keywords]
