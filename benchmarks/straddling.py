"""Tokens and terms that are wrong under any criterion."""

from collections.abc import Iterable, Sequence

from spacy_mcws.evaluation.scores import word_spans

Span = tuple[int, int]


def straddling(gold: Sequence[str], spans: Iterable[Span]) -> list[Span]:
    """The spans that neither lie within a gold word nor consist of whole ones: 和服 in 和 服务."""
    words = word_spans(gold)
    edges = {0, *(end for _, end in words)}
    word_ends = [end for start, end in words for _ in range(start, end)]
    return [(a, b) for a, b in spans if b > word_ends[a] and not (a in edges and b in edges)]
