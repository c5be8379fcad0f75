"""What TFIDF and TextRank share."""

import os
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from ...files.lines import read_lines
from ...tagging.idf import Idf, load_idf
from ...tagging.keywords import Keyword, rank
from ...tagging.stop_words import STOP_WORDS
from .. import posseg
from ..posseg import Analysis, pair

FilePath = str | os.PathLike[str]


class KeywordExtractor:
    STOP_WORDS = STOP_WORDS

    def __init__(self) -> None:
        self.postokenizer = posseg.dt
        self.stop_words = set(self.STOP_WORDS)
        self._idf: Idf | None = None

    def set_stop_words(self, stop_words_path: FilePath) -> None:
        fold = load_idf().fold
        self.stop_words.update(fold(line.strip()) for line in read_lines(Path(stop_words_path)))

    def _rank(self, analysis: Analysis, allowPOS: Collection[str]) -> Iterator[Keyword]:
        allowed = frozenset(allowPOS or ())
        accept = (lambda start, end: analysis.flag(start, end) in allowed) if allowed else None
        idf = self._idf or load_idf()
        return rank(analysis.words, analysis.tagged, idf, self.stop_words, accept)


def top(
    keywords: Iterable[Keyword], analysis: Analysis, n: int | None, weights: bool, flags: bool
) -> list[Any]:
    """In the shape that jieba's arguments ask for."""
    found = []
    for text, weight, occurrences in islice(keywords, n if n and n > 0 else None):
        keyword = pair(text, analysis.flag(*occurrences[0][:2])) if flags else text
        found.append((keyword, weight) if weights else keyword)
    return found
