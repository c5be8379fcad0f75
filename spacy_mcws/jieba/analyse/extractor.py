"""What TFIDF and TextRank share."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import Any

from ...analysis import KEYWORDS, Analyzer
from ...files.lines import read_lines
from ...tagging.idf import Idf, load_idf
from ...tagging.keywords import Keyword
from ...tagging.stop_words import STOP_WORDS, read_stop_words
from .. import posseg
from ..flags import finer_flags, span_flag
from ..posseg import POSTokenizer, pair
from ..tokenizer import Text, strdecode

FilePath = str | os.PathLike[str]


class KeywordExtractor:
    STOP_WORDS = STOP_WORDS

    def __init__(self) -> None:
        self.postokenizer = posseg.dt
        self.stop_words = set(self.STOP_WORDS)
        self._idf: Idf | None = None

    def set_stop_words(self, stop_words_path: FilePath) -> None:
        listed = read_stop_words(read_lines(Path(stop_words_path)), None)
        self.stop_words.update(map(load_idf().fold, listed))

    def _rank(
        self, tokenizer: POSTokenizer, sentence: Text, allowPOS: Collection[str], n: int | None
    ) -> tuple[list[Keyword], list[str]]:
        """The keywords, and with `allowPOS` the flag of each word."""
        tagging = tokenizer.analyzer()
        idf, flags = self._idf or load_idf(tokenizer.model), []
        ranking = Analyzer([KEYWORDS], None, tagging.tagger, idf, self.stop_words, n)
        record = tokenizer.record(tokenizer.cutter.cut(strdecode(sentence)))
        if allowed := frozenset(allowPOS or ()):
            tagging.fill([record])
            flags = finer_flags(record.words, tokenizer.flags(record), allowed, tagging)
            ranking.accept = lambda start, end: span_flag(flags, start, end) in allowed
        ranking.fill([record])
        return record.keywords, flags


def limit(topK: int | None) -> int | None:
    return topK if topK and topK > 0 else None


def shaped(keywords: list[Keyword], weights: bool, flags: list[str]) -> list[Any]:
    """As jieba's arguments ask."""
    found = [
        pair(k.text, span_flag(flags, *k.occurrences[0][:2])) if flags else k.text for k in keywords
    ]
    return [(each, k.weight) for each, k in zip(found, keywords, strict=True)] if weights else found
