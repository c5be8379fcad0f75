"""Search terms: a text's words, and the pieces that a query for them may be cut into."""

from collections.abc import Sequence
from functools import cache, partial

from ..text._search import search_terms
from ..text.user_words import WordTables
from .segmenter import Segmenter

Term = tuple[str, int, int]

# A criterion of longer words and one of shorter words: the first of each that the model has, or
# else the criterion in use, with its margins shifted by so much.
_GRANULARITIES = ((("msr", "ctb"), -3.0), (("pku", "cnc", "ud"), 4.0))
# A gap whose margin is this near to a cut may be one in a query, which has no context.
_NEAR_CUT = 3.0


def search(
    segmenter: Segmenter, texts: Sequence[str], criterion: str, words: WordTables
) -> list[list[Term]]:
    criteria, shifts = _consulted(criterion, segmenter.model.criteria)
    lexicon, keys = segmenter.model.vocabulary.lexicon, segmenter.alphabet.keys
    tables = [table for table in (words.auto, words.forced) if table is not None]
    cut_alone = partial(segmenter.cut_word, criterion)
    results = []
    for text, gaps, margins in segmenter.with_margins(texts, criteria, words):
        margins += [margins[0] + shift for shift in shifts]
        results.append(search_terms(text, gaps, margins, lexicon, keys, tables, cut_alone))
    return results


@cache
def _consulted(criterion: str, available: tuple[str, ...]) -> tuple[list[str], list[float]]:
    criteria, shifts = [criterion], [_NEAR_CUT]
    for names, shift in _GRANULARITIES:
        if others := [name for name in names if name in available and name != criterion]:
            criteria.append(others[0])
        else:
            shifts.append(shift)
    return criteria, shifts
