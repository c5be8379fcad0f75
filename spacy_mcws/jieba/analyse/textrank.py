"""Keywords by TextRank (Mihalcea and Tarau 2004), over the words and phrases that TF-IDF chose."""

from collections.abc import Collection
from typing import Any

import numpy as np

from ...tagging.keywords import Keyword
from ..tokenizer import Text
from .extractor import KeywordExtractor, limit, shaped

_DAMPING = 0.85
_N_ROUNDS = 20


class TextRank(KeywordExtractor):
    def __init__(self) -> None:
        super().__init__()
        self.tokenizer = self.postokenizer
        self.span = 5

    def textrank(
        self,
        sentence: Text,
        topK: int | None = 20,
        withWeight: bool = False,
        allowPOS: Collection[str] = ("ns", "n", "vn", "v"),
        withFlag: bool = False,
    ) -> list[Any]:
        keywords, flags = self._rank(self.tokenizer, sentence, allowPOS, None)
        ranks = _page_rank(keywords, self.span).tolist() if keywords else []
        ranked = [k._replace(weight=weight) for k, weight in zip(keywords, ranks, strict=True)]
        ranked.sort(key=lambda keyword: -keyword.weight)
        return shaped(ranked[: limit(topK)], withWeight, flags if withFlag else [])

    extract_tags = textrank


def _page_rank(keywords: list[Keyword], window: int) -> np.ndarray:
    """Two occurrences within a window of words are linked. The highest rank is 1."""
    places = sorted(
        (start, end, node) for node, k in enumerate(keywords) for start, end, _ in k.occurrences
    )
    links = [
        (node, other)
        for at, (_, end, node) in enumerate(places)
        for start, _, other in places[at + 1 : at + window]
        if start - end + 1 < window
    ]
    sources, targets = np.array(links + [link[::-1] for link in links], int).reshape(-1, 2).T
    degrees = np.bincount(sources)
    ranks = restart = np.ones(len(keywords))
    for _ in range(_N_ROUNDS):
        received = np.bincount(targets, ranks[sources] / degrees[sources], len(keywords))
        ranks = (1 - _DAMPING) * restart + _DAMPING * received
    return ranks / ranks.max()
